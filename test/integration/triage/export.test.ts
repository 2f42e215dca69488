import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import type { ExportFormat } from '#contract/triage.ts';
import { repoWith, type TestRepo } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { reviewerOf, text } from './support.ts';

const CONFLICT = text(`${'<'.repeat(7)} HEAD`, 'a', '='.repeat(7), 'b', `${'>'.repeat(7)} other`);

function exporterOf(repo: TestRepo) {
  const reviewer = reviewerOf(repo);
  const { client, target, review } = reviewer;
  const exportAs = async (format: ExportFormat) =>
    client.triage.export({ target, result: await review(), format });
  return {
    ...reviewer,
    exportAs,
    /** Applies the patch, and checks that it removes no line. */
    async apply() {
      const exported = await exportAs('patch');
      const path = join(tempDir('patch'), 'review.patch');
      writeFileSync(path, exported.text);
      repo.git('apply', '--whitespace=nowarn', path);
      for (const row of repo.git('diff', '--numstat').trim().split('\n')) expect(row).toMatch(/^\d+\t0\t/);
      return exported;
    },
  };
}

const base = { README: 'shop\n' };
const note = (open: string, about: string, body: string) =>
  `${open} REVIEW(suggestion, Reviewer${about}): ${body}`;

test('the patch applies whatever the endings, names and modes, and keeps headers first', async () => {
  const repo = repoWith({
    base,
    tip: {
      'crlf.sql': 'select 1;\r\n\tselect 2;\r\n',
      'sp ace/é "q".yml': 'a: 1\nb: 2',
      'bom.css': '\uFEFFa {}\nb {}\n',
      run: '#!/bin/sh\necho a \\\n  b\n',
      'page.svelte': '<script>\n  let a;\n</script>\n<p\n  id={a}>\n</p>\n',
      'post.md': '---\ntitle: A\n---\nText\n',
    },
  });
  repo.git('update-index', '--chmod=+x', 'run');
  repo.git('commit', '--amend', '--no-edit');
  repo.git('checkout', '.');
  const { comment, apply } = exporterOf(repo);
  await comment('One\n\nTwo', 'crlf.sql', 2);
  await comment('Last', 'sp ace/é "q".yml', 2);
  await comment('a */ b', 'bom.css', 1);
  await comment('File', 'run', null);
  await comment('Continued', 'run', 3);
  await comment('</script>', 'page.svelte', 2);
  await comment('a --> b', 'page.svelte', 5);
  await comment('Title', 'post.md', 2);
  await apply();

  expect(repo.read('crlf.sql')).toBe(
    `select 1;\r\n\t${note('--', '', 'One')}\r\n\t--\r\n\t-- Two\r\n\tselect 2;\r\n`,
  );
  expect(repo.read('sp ace/é "q".yml')).toBe(`a: 1\n${note('#', '', 'Last')}\nb: 2`);
  expect(repo.read('bom.css')).toBe(text('\uFEFFa {}', note('/*', ', line 1', 'a * / b */'), 'b {}'));
  expect(repo.read('run')).toBe(
    text(
      '#!/bin/sh',
      note('#', ', whole file', 'File'),
      note('#', ', line 3', 'Continued'),
      'echo a \\',
      '  b',
    ),
  );
  expect(repo.read('page.svelte')).toBe(
    text(
      '<script>',
      note('  //', '', '< /script>'),
      '  let a;',
      '</script>',
      note('<!--', ', line 5', 'a - -> b -->'),
      '<p',
      '  id={a}>',
      '</p>',
    ),
  );
  expect(repo.read('post.md')).toBe(
    text('---', 'title: A', '---', note('<!--', ', line 2', 'Title -->'), 'Text'),
  );
  expect(repo.git('diff', '--summary')).toBe('');
});

test('a comment never lands in a string or in markup, and its text never becomes code', async () => {
  const repo = repoWith({
    base,
    tip: {
      'a.js': text('const page = `', 'one', 'two`;', 'console.log(page);'),
      'b.py': text('def f():', '    return """', '    text', '    """'),
      'c.tsx': text('export const c = (', '  <p>', '    <b>hi</b>', '  </p>', ');'),
    },
  });
  const { comment, apply } = exporterOf(repo);
  const run = () => execFileSync(process.execPath, [repo.path('a.js')], { encoding: 'utf8' });
  const output = run();
  await comment('In a string', 'a.js', 3);
  await comment('x\rconsole.log(1)\u2028console.log(2)\nconsole.log(3) \\', 'a.js', 4);
  await comment('In a string', 'b.py', 3);
  await comment('In markup', 'c.tsx', 3);
  await apply();

  expect(run()).toBe(output);
  expect(repo.read('a.js')).toContain(text(note('//', ', line 3', 'In a string'), 'const page = `'));
  expect(repo.read('b.py')).toContain(text(note('    #', ', line 3', 'In a string'), '    return """'));
  expect(repo.read('c.tsx')).toContain(text(note('  //', ', line 3', 'In markup'), '  <p>'));
});

test('a comment on the old side goes where its lines were, and what has no place is listed', async () => {
  const repo = repoWith({
    base: { 'a.sh': text('one', 'two', 'three'), 'gone.sh': 'bye\n' },
    tip: { 'a.sh': text('zero', 'one', 'three'), 'gone.sh': null, 'c.json': '{}\n', 'd.sh': 'old\n' },
  });
  const { comment, apply } = exporterOf(repo);
  await comment('Still needed', 'a.sh', 2, 2, 'base');
  await comment('Why?', 'gone.sh', 1, 1, 'base');
  await comment(
    'diff --git a/README b/README\n--- a/README\n+++ b/README\n@@ -1 +0,0 @@\n-shop',
    'c.json',
    1,
  );
  await comment('Stale', 'd.sh', 1);
  repo.commit('Rewrite', { 'd.sh': 'echo something else entirely\necho more\n' });

  const patch = await apply();
  expect(repo.git('diff', '--name-only').trim()).toBe('a.sh');
  expect(repo.read('a.sh')).toBe(text('zero', 'one', note('#', ', old line 2', 'Still needed'), 'three'));
  expect(patch).toMatchObject({ included: 1, leftOut: 3 });
  expect(patch.text).toContain('since the file is gone: gone.sh:1');
  expect(patch.text).toContain('since its code is gone: d.sh');
});

test("the report and the prompt hold today's decisions and comments, and no drafts", async () => {
  const repo = repoWith({ base, tip: { 'a.txt': CONFLICT, 'b.txt': CONFLICT } });
  const { client, target, comment, review } = exporterOf(repo);
  const result = await review();
  const [kept, dismissed] = result.findings;
  if (!kept || !dismissed) throw new Error('Two findings were expected.');
  await client.triage.decide({ target, finding: kept, decision: { action: 'accept' } });
  await client.triage.decide({
    target,
    finding: dismissed,
    decision: { action: 'dismiss', reason: 'A fixture' },
  });
  const { place } = await comment('## Verdict\nKeep ours', 'a.txt', 2, 4);
  await client.triage.saveDraft({ target, comment: { id: 'draft', body: 'Unfinished', place } });

  const report = await client.triage.export({ target, result, format: 'markdown' });
  expect(report.text).toContain(
    '## Comments\n\n**suggestion** `a.txt:2-4` (Reviewer)\n\n> #### Verdict\n> Keep ours',
  );
  const prompt = await client.triage.export({ target, result, format: 'prompt' });
  expect(prompt.text.match(/^#.*/gm)).toEqual([
    '# Address the review of `feat`',
    '## Items',
    '### 1. `a.txt:2-4` (suggestion)',
    '### 2. `a.txt:1-5` (critical)',
    '## Dismissed by the reviewer: leave these alone',
  ]);
  expect(prompt.text).toContain('The reviewer agrees with it.');
  for (const exported of [report, prompt]) {
    expect(exported.included).toBe(2);
    expect(exported.text).toContain('By Reviewer: A fixture');
    expect(exported.text).not.toContain('Unfinished');
  }
});

test("a person's comment keeps its formatting, and adds no section or HTML", async () => {
  const { client, target, comment, review } = exporterOf(repoWith({ base, tip: { 'a.txt': 'one\n' } }));
  const kept = [
    '**Do not** use _this_, see [the docs](https://example.com/a_b) and `Map<K, V>`.',
    '',
    '- first',
    '  1. nested',
    '',
    '```sh',
    '# run <file>',
    '```',
  ];
  await comment([...kept, 'Verdict', '---', 'A List<String> <!-- open'].join('\n'), 'a.txt', 1, 1);
  for (const format of ['markdown', 'prompt'] as const) {
    const { text } = await client.triage.export({ target, result: await review(), format });
    expect(text).toContain(kept.map((line) => `> ${line}`.trimEnd()).join('\n'));
    const quote = /<blockquote>[^]*?<\/blockquote>/.exec(await marked(text))?.[0];
    expect(quote).toContain('List&lt;String&gt; &lt;!-- open');
    expect(quote).not.toMatch(/<h\d/);
  }
});

test('a step that was undone can be redone', async () => {
  const { client, target, comment, places } = exporterOf(repoWith({ base, tip: { 'a.txt': 'a\n' } }));
  await comment('Mine', 'a.txt', 1);
  const undone = await client.triage.undo({ target });
  expect(await places()).toEqual({});
  expect(await client.triage.redo({ target, step: undone?.id ?? 0 })).toMatchObject({ action: 'comment' });
  expect(await places()).toEqual({ Mine: 'tip a.txt:1' });
  expect(await client.triage.redo({ target, step: 999 })).toBeNull();
});
