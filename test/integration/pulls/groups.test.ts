import { expect, test } from 'vitest';
import { claim } from '../../support/reviewers.ts';
import { BROKEN, NOTES, reporting, startPull } from './support.ts';

test('findings with one cause get one comment, in the diff where possible, which dismisses them all', async () => {
  const tip = { 'tax.ts': BROKEN.tip['tax.ts'], 'till.ts': BROKEN.base['cart.ts'] };
  const { site, reviewAndPost, summary } = await startPull({ base: BROKEN.base, tip });
  const post = async () => (await reviewAndPost({ useModel: false })).plan;
  await post();
  expect(site.lineComments).toMatchObject([
    { path: 'till.ts', body: expect.stringMatching(/The same cause, in 3 more places:[^]*- `cart.ts:1`/) },
  ]);
  expect(summary().match(/was removed/g)).toHaveLength(1);
  expect(summary()).not.toContain('left out');
  expect((await post()).comments).toEqual([]);

  site.addReply(site.lineComments[0], 'maintainer', 'assay dismiss: both are dead code');
  expect((await post()).result).toMatchObject({ verdict: 'pass', findings: [] });
});

test('a dismissal by id stops counting when the finding becomes more severe, until it is given again', async () => {
  const minor = claim('notes.txt', 'charge the card twice', { severity: 'suggestion' });
  const { site, reviewAndPost, play } = await startPull(NOTES, { script: { correctness: reporting(minor) } });
  const post = async () => (await reviewAndPost()).plan;
  const [{ id }] = (await post()).result.findings;
  site.addNote(1, 'maintainer', `assay dismiss ${id}: a matter of taste`);
  expect((await post()).result.findings).toEqual([]);

  play({ correctness: reporting({ ...minor, severity: 'critical' }) });
  for (let run = 0; run < 2; run++) {
    expect(await post()).toMatchObject({
      result: { verdict: 'fail' },
      notes: [expect.stringMatching(/was a suggestion then, and is now critical/)],
    });
  }
  site.addNote(1, 'maintainer', `assay dismiss ${id}: the second charge is voided`);
  expect((await post()).result.findings).toEqual([]);
});

test('a run without the type checkers does not call a type error fixed', async () => {
  const base = { 'tsconfig.json': '{}' };
  const { reviewAndPost } = await startPull({ base, tip: { 'a.ts': "export const a: number = '';\n" } });
  await reviewAndPost({ useModel: false });
  const { plan } = await reviewAndPost({ useModel: false, types: false });
  expect(plan).toMatchObject({ marks: [], heldFixes: [{ path: 'a.ts' }] });
});
