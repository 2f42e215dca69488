import { describe, expect, test } from 'vitest';
import { problemFrom, startApp } from '../support/app.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { ODD_REPOS } from '../support/odd-repos.ts';

const range = { branch: 'feat', base: { kind: 'divergence', ref: 'main' } } as const;

describe('a review leaves no trace', () => {
  test.each(Object.entries(ODD_REPOS))('%s', async (_name, { build, changed, refusal }) => {
    const repo = build();
    const before = fingerprint(repo);
    const { client, openChange } = startApp();

    if (changed) {
      const { id, files } = await openChange(repo, range, 'readOnly');
      expect(files.map(({ path }) => path).sort()).toEqual(changed.toSorted());
      for (const file of files) {
        const { base, tip } = await client.change.diff({ changeId: id, path: file.path });
        expect([base !== null, tip !== null]).toEqual([file.status !== 'added', file.status !== 'deleted']);
      }
      expect(fingerprint(repo)).toEqual(before);
    }

    if (refusal) {
      expect(await problemFrom(openChange(repo, range, 'reviewMode'))).toMatchObject({ code: refusal });
    } else {
      const change = await openChange(repo, range, 'reviewMode');
      const during = fingerprint(repo);
      expect(during.head).toEqual({ branch: null, commit: change.range.base });
      expect(during.refs).toEqual(expect.arrayContaining(before.refs));
      const inert = ['--no-replace-objects', '-c', 'core.hooksPath=/dev/null'];
      expect(repo.git(...inert, 'diff-index', '--cached', '--name-only', change.range.head)).toBe('');
      expect(repo.read('shop/tax.py')).toContain('def tax');
      expect(await client.reviewMode.close({ changeId: change.id })).toMatchObject({ savedBranches: [] });
    }
    expect(fingerprint(repo)).toEqual(before);
  });
});
