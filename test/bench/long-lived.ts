// The memory of hosts that stay open all day, at rest. Each of the clone's recent commits is one change.
import { setTimeout as delay } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { count } from '#contract/wording.ts';
import { megabytes } from '../support/figures.ts';
import { scratchFolder } from '../support/program.ts';
import { startHost } from './host.ts';
import { bytesUnder, LAUNCHER } from './measure.ts';
import type { Report } from './report.ts';
import type { Subject } from './subject.ts';
import { showChange, showRepo } from './window-calls.ts';

const CHANGES_PER_REST = 60;
const UNFINISHED_REVIEWS = 50;
const MOST_BYTES = 400 * 2 ** 20;
/** What noise leaves between two runs of the same work. */
const SAME_WITHIN = 1.05;
/** The product's own wait: its last idle helper, a parser, ends after 30 s. */
const REST_MS = 35_000;
const PATIENCE_MS = 600_000;

/** Oldest first, as they would have come up for review. */
async function recentChanges(
  { repo, tip }: Subject,
  wanted: number,
): Promise<{ base: string; tip: string }[]> {
  const ids = (await repo.git.text(['rev-list', '--first-parent', '--reverse', `-${wanted + 1}`, tip])).split(
    '\n',
  );
  return ids.slice(1).map((id, at) => ({ base: ids[at], tip: id }));
}

async function atRest(pid: number) {
  const busy = bytesUnder(pid);
  await delay(REST_MS);
  return { busy, resting: bytesUnder(pid) };
}

type Sizes = Awaited<ReturnType<typeof atRest>>;

function rowOf(name: string, { busy, resting }: Sizes, earlier?: Sizes): Record<string, string> {
  const judge = (isMet: boolean) => (Number.isNaN(resting) ? 'not measured' : isMet ? 'met' : 'missed');
  const growth = earlier && resting / earlier.resting;
  return {
    'Left open': name,
    'As the work ends': megabytes(busy),
    'At rest': megabytes(resting) + (growth ? ` (${growth.toFixed(2)}×)` : ''),
    Target: earlier
      ? `No growth (≤ ${SAME_WITHIN}×): ${judge(growth <= SAME_WITHIN)}`
      : `≤ ${megabytes(MOST_BYTES)}: ${judge(resting <= MOST_BYTES)}`,
  };
}

export async function appMemory(subject: Subject): Promise<Report> {
  const changes = await recentChanges(subject, 2 * CHANGES_PER_REST);
  await using host = await startHost(subject.path);
  const client = await host.connect();
  await using shownRepo = await showRepo(client, subject.path);
  const { repo } = shownRepo;

  const table = [];
  let first: Sizes | undefined;
  for (const [at, { base, tip }] of changes.entries()) {
    const range = { branch: tip, base: { kind: 'since', commit: base } } as const;
    await client.repo.branches({ repo });
    await client.change.preview({ repo, range });
    await using shown = await showChange(client, repo, range);
    await shown.loaded;
    if (at + 1 !== CHANGES_PER_REST && at + 1 !== changes.length) continue;
    await shown.cancelTypeCheck();
    const sizes = await atRest(host.pid);
    table.push(rowOf(`\`assay serve\`, after ${count(at + 1, 'change')}`, sizes, first));
    first = sizes;
  }
  return { table };
}

export async function mcpMemory(subject: Subject): Promise<Report> {
  await using held = new AsyncDisposableStack();
  const client = held.adopt(new Client({ name: 'benchmark', version: '1.0.0' }), (one) => one.close());
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [LAUNCHER, '-C', subject.path, 'mcp'],
    env: { ...process.env, ASSAY_HOME: scratchFolder() },
  });
  await client.connect(transport);
  async function call(name: string, input: Record<string, unknown>): Promise<string> {
    const { content, isError } = await client.callTool({ name, arguments: input }, { timeout: PATIENCE_MS });
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  }

  const runIds: string[] = [];
  for (const { base, tip } of await recentChanges(subject, UNFINISHED_REVIEWS)) {
    const started = await call('start_review', { branch: tip, since: base, types: false });
    const [, runId] = /^run_id: (\S+)/.exec(started);
    if (started.includes('Group 1:')) await call('get_review_prompt', { run_id: runId });
    runIds.push(runId);
  }
  // Every one must still be able to go on.
  for (const runId of runIds) await call('read_diff', { run_id: runId });
  const name = `\`assay mcp\`, with ${count(runIds.length, 'unfinished review')}`;
  return { table: [rowOf(name, await atRest(transport.pid))] };
}
