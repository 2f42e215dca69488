import { existsSync } from 'node:fs';
import { delimiter, relative } from 'node:path';
import { expect, test } from 'vitest';
import type { Effort } from '#contract/review-details.ts';
import { estimateWords } from '#contract/review-wording.ts';
import { z } from 'zod';
import { finishReview } from '#contract/review-run.ts';
import { modelsOf } from '../../../src-main/api/parts/models.ts';
import {
  defineTool,
  finishTurn,
  runTurn,
  SpendingCap,
  type TurnEvent,
} from '../../../src-main/engine/models/index.ts';
import { isRunning } from '../../../src-main/engine/platform/store/index.ts';
import { faultyAgent } from '../../support/agents/faulty.ts';
import { writeFiles } from '../../support/agents/real.ts';
import { startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';

const TOKEN = ['ghp', 'Zx9Qw3Er7Ty1Ui5Op2As6Df8Gh4Jk0LzXcVb'].join('_');
const echo = defineTool({
  name: 'echo',
  description: 'Repeats a text.',
  input: z.object({ text: z.string() }),
  run: async ({ text }) => `${text} ${TOKEN}`,
});
const ask = (text = 'Hello?') => ({ sections: [{ name: 'Prompt', role: 'user' as const, text }] });

async function start(mode: string, env = {}) {
  const agent = faultyAgent(mode);
  const started = startApp(env);
  await started.client.settings.update(agent.settings);
  const model = await modelsOf(started.app).chooseForPreview();
  const turn = (prompt: object = {}, options = {}, onEvent?: (event: TurnEvent) => void) =>
    finishTurn(runTurn(model, { ...ask(), ...prompt }, options), onEvent);
  return { ...started, ...agent, turn };
}

function installed(...names: string[]) {
  const folder = tempDir('bin');
  writeFiles(folder, Object.fromEntries(names.map((name) => [name, '#!/bin/sh\nexit 1\n'])));
  return folder;
}

test('agents on the PATH are listed, and none is chosen or given a vote unasked', async () => {
  const inCheckout = relative('.', installed('qwen'));
  const { client, app } = startApp({ PATH: [installed('claude', 'gemini'), inCheckout].join(delimiter) });
  const found = (await client.models.agents()).filter(({ path }) => path);
  expect(found).toMatchObject([
    {
      model: 'agent/claude',
      warning: null,
      commands: { connect: expect.stringMatching(/^claude mcp add .* mcp$/) },
    },
    { model: 'agent/gemini', warning: expect.stringContaining('not confined') },
  ]);
  expect(await client.models.active()).toMatchObject({ problem: { code: 'NO_MODEL' } });

  await client.settings.update({ model: 'agent/claude' });
  const models = modelsOf(app);
  const panel = async () =>
    (await models.panel(await models.chooseForPreview(), 3)).map(({ info }) => info.name);
  expect(await panel()).toEqual(['agent/claude']);
  await client.settings.update({ agents: { claude: { votes: true }, gemini: { votes: true } } });
  expect(await panel()).toEqual(['agent/claude', 'agent/gemini']);
});

test.each([
  ['agent/codex', 'AGENT_MISSING', 'npm install -g @openai/codex'],
  ['agent/cluade', 'AGENT_UNKNOWN', 'agent/claude'],
  ['agent', 'AGENT_UNKNOWN', 'agents.NAME.command'],
])('%s, with nothing on the PATH, gives the next step', async (name, code, hint) => {
  const { client } = startApp({ PATH: installed(), ASSAY_MODEL: name });
  expect(await client.models.active()).toMatchObject({
    problem: { code, hint: expect.stringContaining(hint) },
  });
});

test('an agent starts in an empty folder without Assay’s secrets, and its calls run one at a time, masked', async () => {
  const env = { GITHUB_TOKEN: 'a', ASSAY_OPENAI_API_KEY: 'b', INIT_CWD: 'c', VENDOR_API_KEY: 'its own' };
  const { turn, starts, prompts } = await start('parallel', env);
  const events: string[] = [];
  const end = await turn({ ...ask(`Is ${TOKEN} a key?`), tools: [echo] }, {}, ({ type }) =>
    events.push(type),
  );
  expect(end).toMatchObject({ stop: 'done', usage: { requests: 1, costUsd: null } });
  expect(end.text).toMatch(/"a .*"b .*"c /);
  expect(end.text + prompts().join()).not.toContain(TOKEN);
  expect(events.join(' ')).toBe(`start ${'toolCall toolResult '.repeat(3)}text usage end`);

  const [seen] = starts();
  expect(seen).toMatchObject({ files: [], env: { PWD: seen.cwd } });
  expect(Object.keys(env).filter((name) => name in seen.env)).toEqual(['VENDOR_API_KEY']);
  expect(existsSync(seen.cwd)).toBe(false);
});

test('only a call to one of Assay’s tools is permitted, and only once', async () => {
  const allowed = [
    { title: 'mcp__assay__echo' },
    { title: 'echo (assay MCP Server): {"text":"a"}', kind: 'read' },
    { title: 'mcp.assay.echo', kind: 'execute', rawInput: { server: 'assay', tool: 'echo' } },
  ];
  const refused = [
    { title: 'echo' },
    { title: '{}' },
    { title: 'mcp__other__echo' },
    { title: 'assay_shell' },
    { title: 'assay_echo; ls' },
    { title: 'assay_echo', kind: 'edit' },
    { title: 'assay_echo', kind: 'execute' },
    { title: 'assay_echo', rawInput: { server: 'assay', command: 'ls' } },
  ];
  const { turn } = await start('asking');
  const { text } = await turn({ ...ask(JSON.stringify([...allowed, ...refused])), tools: [echo] });
  expect(text.replace(/\s+/g, ' ')).toBe(
    `${'allow_once '.repeat(allowed.length)}${'reject_once '.repeat(refused.length)}no files`,
  );
});

test('an answer in the wrong form is corrected once, in the same session', async () => {
  const { turn, starts, prompts } = await start('correctable');
  expect(await turn({ output: z.object({ ok: z.boolean() }) })).toMatchObject({
    stop: 'done',
    output: { ok: true },
  });
  expect(starts()).toHaveLength(1);
  expect(prompts()).toEqual([
    expect.stringContaining('"required":["ok"]'),
    expect.stringContaining('not valid JSON'),
  ]);
});

test.each([
  ['signedOut', {}, 'AGENT_SIGNED_OUT', /is not signed in/, ''],
  ['rateLimited', {}, 'AGENT_RATE_LIMITED', /usage limit/, ''],
  ['crash', {}, 'AGENT_CRASHED', /exit code 3. out of memory/, 'So far,'],
  ['usage', {}, 'AGENT_UNREADABLE', /Usage: agent/, ''],
  ['flood', {}, 'AGENT_UNREADABLE', /<html>/, ''],
  ['hang', { ASSAY_MODEL_TIMEOUT: '1' }, 'AGENT_SILENT', /nothing came for 1 s/, ''],
  ['endless', { ASSAY_AGENT_MINUTES: '0.02' }, 'AGENT_TIME_LIMIT', /0.02 minutes/, ''],
  ['looping', {}, 'STEP_LIMIT', /3 calls/, ''],
  ['praise', {}, 'ANSWER_MALFORMED', /not in the form/, 'Looks great'],
  ['blind', {}, 'AGENT_WITHOUT_TOOLS', /without loading the tools/, ''],
])('an agent that is "%s" fails with its cause, and is ended', async (mode, env, code, message, kept) => {
  const { turn, pids } = await start(mode, env);
  const end = await turn(
    { tools: [echo], output: z.object({ findings: z.array(z.string()) }) },
    { maxSteps: 1 },
  );
  expect(end).toMatchObject({ output: null, problem: { code, message: expect.stringMatching(message) } });
  expect(end.text).toContain(kept);
  await expect.poll(() => pids().filter(isRunning), { timeout: 30_000 }).toEqual([]);
});

test('cancelling ends the agent and what it has started, and keeps its words', async () => {
  const { turn, pids } = await start('hang');
  const stop = new AbortController();
  const ending = turn({}, { signal: stop.signal });
  await expect.poll(pids, { timeout: 60_000 }).toHaveLength(2);
  stop.abort();
  expect(await ending).toMatchObject({ stop: 'cancelled', problem: null, text: 'So far,' });
  await expect.poll(() => pids().filter(isRunning), { timeout: 30_000 }).toEqual([]);
});

test('a review runs three sessions at once, and no more in all than its limit', async () => {
  const { turn, starts } = await start('blind', { ASSAY_AGENT_SESSIONS: '4' });
  const cap = new SpendingCap(0);
  const startedByFirstAnswer: number[] = [];
  const onEvent = ({ type }) => type === 'text' && startedByFirstAnswer.push(starts().length);
  const ends = await Promise.all(Array.from({ length: 5 }, () => turn({}, { cap }, onEvent)));
  expect(ends.map(({ problem }) => problem?.code ?? 'done').sort()).toEqual([
    'AGENT_SESSION_LIMIT',
    ...Array(4).fill('done'),
  ]);
  expect(startedByFirstAnswer[0]).toBeLessThanOrEqual(3);
});

test('a review by an agent that is rate-limited is incomplete, keeps its findings, and does not keep asking', async () => {
  const { client, starts } = await start('rateLimited');
  const repo = repoWith({ base: { 'a.js': 'run();\n' }, tip: { 'a.js': 'run(;\n' } });
  const result = await finishReview(await client.review.run({ repo: repo.root, range: {}, useModel: true }));
  expect(result).toMatchObject({ mergeReady: false, findings: [{ rule: 'syntax-error' }] });
  expect(result.coverage.skipped).toMatchObject([
    { kind: 'failed', reason: expect.stringMatching(/usage limit.*Try again/) },
  ]);
  expect(starts().length).toBeLessThanOrEqual(3);
});

test('the doctor lists the agents that it finds, and starts only the one in use', async () => {
  const { client, prompts } = await start('signedOut', {
    PATH: `${installed('qwen')}${delimiter}${process.env.PATH}`,
  });
  const { checks } = await client.doctor.run({});
  expect(checks.find(({ name }) => name === 'Qwen Code')).toMatchObject({
    status: 'ok',
    detail: expect.stringMatching(/--model agent\/qwen.*not confined/),
  });
  expect(checks.find(({ name }) => name === 'faulty')).toMatchObject({
    status: 'failed',
    hint: expect.stringContaining('sign in'),
  });
  expect(prompts()).toEqual([]);
});

test('an estimate says what limits an agent, and a repository’s rule cannot choose one', async () => {
  const { client, openChange } = await start('blind', {
    PATH: `${installed('qwen')}${delimiter}${process.env.PATH}`,
  });
  const rule = '---\nname: Money\npaths: ["*.js"]\nmodel: agent/qwen\n---\nUse whole cents.\n';
  const repo = repoWith({ base: { '.erk/reviews/money.md': rule }, tip: { 'a.js': 'run();\n' } });
  const { notes } = await client.review.estimate({ changeId: (await openChange(repo)).id, useModel: true });
  expect(notes).toEqual([
    expect.stringMatching(/asks for agent\/qwen, and gets agent\/faulty/),
    expect.stringMatching(/^faulty is not confined/),
    expect.stringMatching(/cap does not apply to faulty.*30 sessions, of up to 15 minutes each/),
  ]);
});

test('an estimate names the cap only where a paid model votes beside the agent', async () => {
  const repo = repoWith({ base: {}, tip: { 'a.cfg': 'new\n' } });
  const estimateWith = async (env: object, effort: Effort) => {
    const { client, openChange } = await start('blind', env);
    return client.review.estimate({ changeId: (await openChange(repo)).id, useModel: true, effort });
  };
  const keys = { ANTHROPIC_API_KEY: 'dummy', OPENAI_API_KEY: 'dummy' };
  expect(estimateWords(await estimateWith(keys, 'standard'))).toMatch(
    /sessions .* cap of \$5.00 on the other/,
  );
  expect(await estimateWith(keys, 'quick')).toMatchObject({ isCapped: false });
  expect(await estimateWith({ OPENAI_API_KEY: 'dummy' }, 'thorough')).toMatchObject({ isCapped: true });
  expect(await estimateWith({}, 'standard')).toMatchObject({ isCapped: false });
});
