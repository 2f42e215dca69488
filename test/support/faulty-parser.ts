// The real parser process, except that it hangs or dies on a file that tells it to.
import '../../src-main/engine/code/symbols/parsing/parser-process.ts';
import { SymbolExtractor } from '../../src-main/engine/code/languages/extract.ts';

const { extract } = SymbolExtractor.prototype;
SymbolExtractor.prototype.extract = function (text, timeoutMs) {
  if (text.includes('HANG')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  if (text.includes('CRASH')) process.kill(process.pid, 'SIGKILL');
  return extract.call(this, text, timeoutMs);
};
