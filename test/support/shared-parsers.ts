import { onTestFinished } from 'vitest';
import { ParserPool } from '../../src-main/engine/code/symbols/parsing/parser-pool.ts';

const { parse, close } = ParserPool.prototype;
const shared = new ParserPool();
const closed = new WeakSet<ParserPool>();

ParserPool.prototype.close = function () {
  closed.add(this);
  close.call(this);
};

/**
 * Until the test ends, every pool hands its files to the real parser processes of one pool that the test file shares.
 * Starting a parser process takes longer than the rest of most tests.
 */
export function shareParsers() {
  ParserPool.prototype.parse = async function (...file) {
    const result = await parse.apply(shared, file);
    // A pool that was closed meanwhile gives its own answer: that parsing was stopped.
    return closed.has(this) ? parse.apply(this, file) : result;
  };
  onTestFinished(() => void (ParserPool.prototype.parse = parse));
}
