import { isUtf8 } from 'node:buffer';

const ESCAPE_BASE = 0xdc00;

/** Git paths are bytes. Each byte that is not UTF-8 becomes a lone surrogate, which `encodePath` reverses. */
export function decodePath(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let path = '';
  for (let at = 0; at < bytes.length;) {
    const length = [1, 2, 3, 4].find((size) => isUtf8(bytes.subarray(at, at + size)));
    path += length
      ? bytes.toString('utf8', at, at + length)
      : String.fromCharCode(ESCAPE_BASE + bytes.readUInt8(at));
    at += length ?? 1;
  }
  return path;
}

export function encodePath(path: string): Buffer {
  if (path.isWellFormed()) return Buffer.from(path);
  return Buffer.concat(
    Array.from(path, (char) =>
      char.isWellFormed() ? Buffer.from(char) : Buffer.of(char.charCodeAt(0) - ESCAPE_BASE),
    ),
  );
}

/** The records of a `-z` listing. */
export function splitRecords(output: Buffer): string[] {
  if (isUtf8(output)) return output.toString().split('\0').slice(0, -1);
  const records = output.toString('latin1').split('\0').slice(0, -1);
  return records.map((record) => decodePath(Buffer.from(record, 'latin1')));
}

/** Input for a command that reads `-z` records. */
export function joinRecords(records: readonly string[]): Buffer {
  return encodePath(records.map((record) => `${record}\0`).join(''));
}
