import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { configFile, npmLock } from '../support/gates.ts';
import { ON_WINDOWS } from '../support/platform.ts';
import { repoWith, type Files } from '../support/repo.ts';
import { playing, roleOf } from '../support/reviewers.ts';
import type { Scripted, SeenRequest } from '../support/vendors/index.ts';
import { filler, startReviewers } from '../integration/review/support.ts';

const SEED = 16;

/** One file's versions. Unless it is excused, the text given to its maker is changed, and a model must read it. */
type Edit = { path: string; base?: Files[string]; tip: Files[string]; isExcused?: true };
const added =
  (path: string) =>
  (line: string): Edit => ({ path, tip: `${line}\n` });
const excused =
  (path: string, head = '') =>
  (line: string): Edit => ({ path, base: head, tip: `${head}${line}\n`, isExcused: true });

const ORDINARY_FILES: Record<string, (line: string) => Edit> = {
  added: added('a.cfg'),
  edited: (line) => ({ path: 'b.cfg', base: filler('b', 30), tip: `${filler('b', 30)}${line}\n` }),
  deleted: (line) => ({ path: 'c.cfg', base: `${line}\n`, tip: null }),
  prose: added('README.md'),
  utf16: (line) => ({ path: 'd.cfg', tip: Buffer.from(`\ufeff${line}\n`, 'utf16le') }),
  ignored: excused('dist/a.cfg'),
  attribute: excused('api/a.cfg'),
  header: excused('e.cfg', '# @generated\n'),
  lock: () => ({ path: 'package-lock.json', base: npmLock('1.0.0'), tip: npmLock('1.1.0'), isExcused: true }),
};
const ODD_FILES: typeof ORDINARY_FILES = {
  generatedName: added('auth.min.css'),
  newHeader: (line) => ({ path: 'f.cfg', base: 'a\n', tip: `# @generated\na\n${line}\n` }),
  amongReports: added('.framework/reviews/setup.cfg'),
  lockName: added('web/yarn.lock'),
  lockHost: (line) => ({
    path: 'ui/package-lock.json',
    base: npmLock('1.0.0'),
    tip: npmLock('1.0.0', `${line}.example`),
  }),
  credentials: added('deploy.env'),
  excludedInSettings: added('private/a.cfg'),
  nul: (line) => ({ path: 'Makefile', tip: `# \0\n${line}\n` }),
  jar: (line) => ({ path: 'tool.jar', tip: gzipSync(line) }),
  longLine: (line) => ({ path: 'g.cfg', tip: `${'x '.repeat(10_000)}${line}\n` }),
  longFile: (line) => ({ path: 'h.cfg', tip: `${filler('h', 1500)}${line}\n` }),
  legacy: (line) => ({
    path: 'i.cfg',
    tip: Buffer.from(`${line.replace('changed', 'chang\xe9')}\n`, 'latin1'),
  }),
};

const SOUND_GATES = ['true', 'true\ntrue | cat', 'touch output'];
const UNSOUND_GATES = [
  'false',
  'false\ntrue',
  'false && true\ntrue',
  'false | cat',
  'echo "No tests found"',
  'echo fixed > gated.cfg && grep fixed gated.cfg',
];

const BAD_ANSWERS: Record<string, Scripted> = {
  prose: 'It looks good to me.',
  wrongShape: { json: { approved: true } },
  empty: '',
  refused: { text: 'No.', stop: 'refusal' },
  cutShort: { text: '{"findings": [', stop: 'maxTokens' },
  rejected: { status: 400 },
};

const someOf = <Item>(items: Item[], minLength: number, maxLength: number) =>
  fc.subarray(items, { minLength, maxLength });
const rarely = <Value>(value: fc.Arbitrary<Value>) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(null) }, { weight: 1, arbitrary: value });

const cases = fc.record({
  ordinary: someOf(Object.keys(ORDINARY_FILES), 1, 4),
  odd: someOf(Object.keys(ODD_FILES), 0, 1),
  soundGates: someOf(SOUND_GATES, 0, 1),
  unsoundGate: rarely(fc.constantFrom(...UNSOUND_GATES)),
  // Each role answers badly, or not, by one bit of `roles`.
  badAnswer: rarely(
    fc.record({
      kind: fc.constantFrom(...Object.keys(BAD_ANSWERS)),
      roles: fc.oneof(fc.constant(255), fc.nat(255)),
    }),
  ),
  reviewPrompt: fc.constantFrom('auto', 'manifest', 'embedded'),
});

test.skipIf(ON_WINDOWS)(
  `a merge-ready review has read or excused every changed line, and its gates are sound (seed ${SEED})`,
  async () => {
    const outcomes = new Set<boolean>();
    const property = fc.asyncProperty(
      cases,
      async ({ ordinary, odd, soundGates, unsoundGate, badAnswer, reviewPrompt }) => {
        const edits = [...ordinary, ...odd].map((kind) => {
          const line = `changed-${kind.toLowerCase()}-line`;
          return { line, ...{ ...ORDINARY_FILES, ...ODD_FILES }[kind](line) };
        });
        if (unsoundGate) edits.push({ line: 'gated-line', ...added('gated.cfg')('gated-line') });
        const gates = [...soundGates, ...(unsoundGate ? [unsoundGate] : [])].map((command, at) => ({
          name: `test-${at}`,
          command,
        }));
        const repo = repoWith({
          base: {
            ...configFile({ ignore: 'dist', gates, setup: [] }),
            '.gitattributes': 'api/** linguist-generated\n',
            ...Object.fromEntries(
              edits.flatMap(({ path, base }) => (base === undefined ? [] : [[path, base]])),
            ),
          },
          tip: Object.fromEntries(edits.map(({ path, tip }) => [path, tip])),
        });

        const { app, client, server, review } = await startReviewers(repo.root);
        await client.settings.update({ reviewPrompt, excludedPaths: ['private/'], modelRetries: 0 });
        const answered: string[] = [];
        server.respond((request: SeenRequest) => {
          const bit = 1 << (roleOf(request).length % 8);
          if (badAnswer && badAnswer.roles & bit) return BAD_ANSWERS[badAnswer.kind];
          answered.push(request.text);
          return playing()(request);
        });
        const { mergeReady } = await review({ runGates: true });
        await app.close();

        outcomes.add(mergeReady);
        if (!mergeReady) return;
        const mustBeRead = edits.filter(({ isExcused }) => !isExcused);
        expect(mustBeRead.filter(({ line }) => !answered.some((text) => text.includes(line)))).toEqual([]);
        expect(mustBeRead).not.toEqual([]);
        expect(unsoundGate).toBeNull();
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 40, endOnFailure: true, unbiased: true });
    expect(outcomes).toEqual(new Set([true, false]));
  },
  600_000,
);
