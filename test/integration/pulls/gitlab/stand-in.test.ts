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
      headers: { 'private-token': 'bot-token', 'content-type': 'application/json' },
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
    [/merge_method/, /reviews: 404/, /No line has the code/].map((part) => expect.stringMatching(part)),
  );
});

test('the stand-in names a parameter that is missing, of the wrong type or not among the values', async () => {
  await using gitlab = await start();
  const status = `../../statuses/${gitlab.site.commitOf('feat')}`;
  const cases: [string, string, object | undefined, string][] = [
    ['GET', '../../merge_requests?state=open', undefined, 'state does not have a valid value'],
    ['GET', '../one', undefined, 'merge_request_iid is invalid'],
    ['GET', 'diffs?per_page=', undefined, 'per_page is invalid'],
    ['POST', 'notes', {}, 'body is missing'],
    ['PUT', 'notes/undefined', { body: 'x' }, 'note_id is invalid'],
    ['PUT', 'notes/1', { body: ' ' }, 'body is invalid'],
    ['PUT', 'discussions/abc', {}, 'resolved is missing'],
    ['POST', 'draft_notes', { note: 'x', position: {} }, 'position[base_sha] is missing'],
    ['PUT', 'merge', { squash: 'often' }, 'squash is invalid'],
    ['POST', status, { state: 'failure' }, 'state does not have a valid value'],
    ['POST', status, { state: 'failed', target_url: 'file:///a' }, 'target_url is invalid'],
  ];
  for (const [method, path, body, error] of cases) {
    const response = await gitlab.send(method, path, body);
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(error)]);
  }
  expect(gitlab.departures.splice(0)).toHaveLength(cases.length);
});
