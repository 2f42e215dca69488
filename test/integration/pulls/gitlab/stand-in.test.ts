import { expect, test } from 'vitest';
import { startGitLab } from '../../../support/gitlab/index.ts';
import { repoWith } from '../../../support/repo.ts';
import { NOTES } from '../support.ts';

async function start() {
  const gitlab = await startGitLab(repoWith(NOTES));
  const refs = gitlab.site.refsOf(gitlab.site.openPull());
  const send = (method: string, path: string, body?: object) =>
    fetch(`${gitlab.site.url}/api/v4/projects/42/merge_requests/1/${path}`, {
      method,
      headers: { 'private-token': 'bot-token' },
      body: body && JSON.stringify(body),
    });
  const file = { ...refs, position_type: 'text', old_path: 'notes.txt', new_path: 'notes.txt' };
  const draft = (lines: object) =>
    send('POST', 'draft_notes', { note: 'x', position: { ...file, ...lines } });
  return { ...gitlab, send, draft };
}

test('the stand-in drops a draft whose numbers are not those of one line', async () => {
  await using gitlab = await start();
  const right = [{ new_line: 10 }, { old_line: 10 }, { old_line: 9, new_line: 9 }];
  const wrong = [{ new_line: 9 }, { old_line: 10, new_line: 10 }, { new_line: 500 }];
  for (const lines of [...right, ...wrong]) await gitlab.draft(lines);
  expect((await gitlab.send('POST', 'draft_notes/bulk_publish')).status).toBe(204);
  expect(gitlab.site.notes.map(({ position }) => position)).toMatchObject(right);
});

test('the stand-in refuses another head, and holds a wrong field, route or line code against the test', async () => {
  await using gitlab = await start();
  const sha = 'a'.repeat(40);
  expect((await gitlab.send('POST', 'approve', { sha })).status).toBe(409);
  expect((await gitlab.send('PUT', 'merge', { sha })).status).toBe(409);

  await gitlab.send('PUT', 'merge', { merge_method: 'squash' });
  await gitlab.send('POST', 'reviews', {});
  const end = { line_code: `${sha}_10_10`, new_line: 10 };
  await gitlab.draft({ new_line: 10, line_range: { start: end, end } });
  expect(gitlab.departures.splice(0)).toEqual(
    [/merge_method/, /is no route/, /No line has the code/].map((part) => expect.stringMatching(part)),
  );
});
