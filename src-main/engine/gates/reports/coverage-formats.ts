import { SaxesParser } from 'saxes';
import { remember } from '#contract/remember.ts';
import { UnreadableReport } from './limits.ts';

export interface CoverageReport {
  /** Folders that its paths may be relative to. */
  sources: string[];
  /** By path as written, then by line: whether it ran. */
  files: Map<string, Map<number, boolean>>;
}

function linesOf({ files }: CoverageReport, path: string): Map<number, boolean> {
  return remember(files, path, () => new Map<number, boolean>());
}

/** A line that is listed several times ran if any entry says so. */
function record(lines: Map<number, boolean> | undefined, line: number, hits: number, at: number): void {
  if (!lines || !Number.isInteger(line) || Number.isNaN(hits))
    throw new UnreadableReport(`has a faulty entry on line ${at}`);
  lines.set(line, hits !== 0 || (lines.get(line) ?? false));
}

function parseLcov(text: string): CoverageReport {
  const report: CoverageReport = { sources: [], files: new Map() };
  let lines: Map<number, boolean> | undefined;
  text.split(/\r\n?|\n/).forEach((written, index) => {
    const entry = written.trim();
    if (entry.startsWith('SF:')) lines = linesOf(report, entry.slice(3).trim());
    else if (entry === 'end_of_record') lines = undefined;
    else if (entry.startsWith('DA:')) {
      const [line = NaN, hits = NaN] = entry.slice(3).split(',').map(parseFloat);
      record(lines, line, hits, index + 1);
    }
  });
  if (lines) throw new UnreadableReport('was cut short');
  return report;
}

function parseCobertura(text: string): CoverageReport {
  const report: CoverageReport = { sources: [], files: new Map() };
  const parser = new SaxesParser();
  let lines: Map<number, boolean> | undefined;
  let openTag = '';
  parser.on('opentag', ({ name, attributes }) => {
    openTag = name;
    if (name === 'class' && attributes.filename) lines = linesOf(report, attributes.filename);
    if (name === 'line' && lines)
      record(lines, Number(attributes.number), Number(attributes.hits), parser.line);
  });
  parser.on('text', (content) => {
    if (openTag === 'source' && content.trim() !== '') report.sources.push(content.trim());
  });
  parser.on('error', () => {
    throw new UnreadableReport(`is not well-formed XML on line ${parser.line}`);
  });
  parser.write(text).close();
  return report;
}

/** The content decides the format. Throws `UnreadableReport`. */
export function parseCoverage(text: string): CoverageReport {
  const content = text.trimStart();
  const report = content.startsWith('<') ? parseCobertura(content) : parseLcov(text);
  if (report.files.size === 0) throw new UnreadableReport('lists no files as lcov or Cobertura does');
  return report;
}
