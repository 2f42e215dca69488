// An Agent Client Protocol agent that misbehaves in the way that its first argument names.
// It appends what it sees to the file that its second argument names, as lines of JSON.
import { spawn } from 'node:child_process';
import { appendFileSync, readdirSync } from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { agent, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';

const [mode, logPath] = process.argv.slice(2);
const log = (entry: object) => appendFileSync(logPath, `${JSON.stringify(entry)}\n`);
const never = () => new Promise<never>(() => setInterval(() => undefined, 1000));

log({ pid: process.pid, cwd: process.cwd(), files: readdirSync('.'), env: process.env });
if (mode === 'usage') console.log('Usage: agent [options]');
if (mode === 'usage') process.exit(0);
if (mode === 'flood') setInterval(() => console.log('<html>\n'.repeat(100)), 5);

let server;
async function connectToTools() {
  const { Client } = await import('@modelcontextprotocol/client');
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const tools = new Client({ name: 'faulty', version: '1' });
  const env = Object.fromEntries(server.env.map(({ name, value }) => [name, value]));
  await tools.connect(new StdioClientTransport({ command: server.command, args: server.args, env }));
  await tools.listTools();
  return tools;
}

async function answer(client, prompt: string) {
  const update = (fields: object) => client.notify('session/update', { sessionId: 's', update: fields });
  const say = (text: string) =>
    update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
  log({ prompt });
  if (mode === 'rateLimited') throw new RequestError(-32603, 'You have hit your usage limit.');
  if (mode === 'praise') await connectToTools().then(() => say('Looks great to me!'));
  if (mode === 'blind') await say('{"findings":[]}');
  if (mode === 'oneChapter')
    await say(
      JSON.stringify({ summary: '', chapters: [{ role: 'core', title: 'All', summary: '', parts: ['F1'] }] }),
    );
  if (mode === 'crash' || mode === 'hang' || mode === 'endless') await say('So far,');
  if (mode === 'crash') process.stderr.write('out of memory\n', () => process.exit(3));
  if (mode === 'endless') setInterval(() => void say(' and'), 50);
  if (mode === 'hang') {
    log({ pid: spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: true }).pid });
  }
  if (['crash', 'hang', 'endless', 'flood'].includes(mode)) await never();
  if (mode === 'correctable') await say(prompt.includes('cannot be used') ? '{"ok":true}' : 'Sure.');
  if (mode === 'looping' || mode === 'parallel') {
    const tools = await connectToTools();
    const call = async (text: string) => {
      await update({ sessionUpdate: 'tool_call', toolCallId: crypto.randomUUID(), title: 'assay_echo' });
      return tools.callTool({ name: 'echo', arguments: { text } });
    };
    while (mode === 'looping') await call('again');
    await say(JSON.stringify(await Promise.all(['a', 'b', 'c'].map(call))));
  }
  if (mode === 'asking') {
    const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({
      kind,
      optionId: kind,
      name: kind,
    }));
    for (const [index, call] of JSON.parse(prompt.slice(prompt.indexOf('['))).entries()) {
      const toolCall = { toolCallId: String(index) };
      await update({ sessionUpdate: 'tool_call', ...toolCall, ...call });
      const { outcome } = await client.request('session/request_permission', {
        sessionId: 's',
        toolCall,
        options,
      });
      await say(`${outcome.optionId} `);
    }
    await client.request('fs/read_text_file', { sessionId: 's', path: logPath }).catch(() => say('no files'));
  }
  return { stopReason: 'end_turn' as const };
}

agent({ name: 'faulty' })
  .onRequest('initialize', () => ({ protocolVersion: 1 }))
  .onRequest('session/new', ({ params }) => {
    if (mode === 'signedOut') throw RequestError.authRequired();
    [server] = params.mcpServers;
    return { sessionId: 's' };
  })
  .onRequest('session/prompt', ({ params, client }) => answer(client, params.prompt[0].text))
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
