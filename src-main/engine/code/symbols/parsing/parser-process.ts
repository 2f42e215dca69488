import { flushCompileCache } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { decodeText } from '../../../platform/text/index.ts';
import { parseUnits } from '../../kinds/syntax/parse-units.ts';
import { SymbolExtractor } from '../../languages/extract.ts';
import { LANGUAGES, type Language } from '../../languages/index.ts';
import { packSymbols } from './packed-symbols.ts';
import type { ParseReply, ParseRequest } from './parser-pool.ts';

const BYTES_PER_COLLECTION = 20_000;
const MAX_GARBAGE_BYTES = 24 * 1024 * 1024;

// Node saves its compile cache on exit, but the pool ends this process with SIGKILL.
flushCompileCache();

// Code that is only warm costs more to optimise than it saves. Here, unlike on the command line, an unknown flag is harmless.
setFlagsFromString('--invocation-count-for-turbofan=30000');

const extractors = new Map<string, SymbolExtractor>();

function languageCalled(id: string): Language {
  const language = LANGUAGES.find((candidate) => candidate.id === id);
  if (!language) throw new Error(`no language is called ${id}`);
  return language;
}

async function extractorFor(id: string): Promise<SymbolExtractor> {
  const extractor = extractors.get(id) ?? (await SymbolExtractor.load(languageCalled(id)));
  extractors.set(id, extractor);
  return extractor;
}

async function parse({ wanted, language, content, timeoutMs }: ParseRequest): Promise<ParseReply['outcome']> {
  try {
    if (wanted === 'units') return { units: await parseUnits(languageCalled(language), content, timeoutMs) };
    const symbols = (await extractorFor(language)).extract(decodeText(content), timeoutMs);
    if (symbols === 'tooDeep') return { kind: 'failed', reason: 'nested too deeply to parse' };
    if (symbols === 'timedOut')
      return {
        kind: 'failed',
        reason: `took too long to parse (over ${timeoutMs / 1000} s)`,
        transient: true,
      };
    return packSymbols(symbols);
  } catch (error) {
    const [cause] = String(error instanceof Error ? error.message : error).split('\n');
    return { kind: 'failed', reason: `the parser failed: ${cause}`, transient: true };
  }
}

let uncollectedBytes = 0;
let liveBytes = 0;

/** Between files nearly nothing is alive, so this is cheap. V8 cannot see the size of native trees, and would wait. */
function collectAfter(content: Buffer): void {
  uncollectedBytes += content.length;
  if (uncollectedBytes < BYTES_PER_COLLECTION) return;
  uncollectedBytes = 0;
  globalThis.gc?.({ type: 'minor' });
  // A large file's tree outlives the minor collections during its own parse.
  if (getHeapStatistics().used_heap_size < liveBytes + MAX_GARBAGE_BYTES) return;
  globalThis.gc?.();
  liveBytes = getHeapStatistics().used_heap_size;
}

let previous = Promise.resolve();
process.on('message', (request: ParseRequest) => {
  previous = previous.then(async () => {
    const reply: ParseReply = { outcome: await parse(request), memoryBytes: process.memoryUsage.rss() };
    // Once this is written, a crash on the next file cannot be blamed on this one.
    await new Promise((written) => process.send?.(reply, written));
    collectAfter(request.content);
    // Native trees are freed only when the event loop turns.
    await nextTurn();
  });
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and it is for the parent to decide what stops.
process.on('SIGINT', () => undefined);
