import type { Side } from '#contract/change.ts';
import type { Evidence } from '#contract/review-details.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { pathOn, type Source } from '../../models/tools/index.ts';
import type { Cited, Claim } from './answers.ts';

/** Offsets into a text, and the lines that they fall on, counted from 1. */
export interface Span {
  start: number;
  end: number;
  line: number;
  endLine: number;
}

export interface Located {
  path: string;
  side: Side;
  /** The whole file, masked. */
  text: string;
  /** Null where the quote stands in several places and nothing says which is meant. */
  span: Span | null;
}

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** As given, then without the line numbers or diff marks that a model copied along with it. */
function variantsOf(quote: string): string[] {
  return [
    quote,
    quote.replace(/^\s*\d+(\t|: |\s*\| ?)/gm, ''),
    quote.replace(/^-.*$/gm, '').replace(/^\+/gm, ''),
    quote.replace(/^\+.*$/gm, '').replace(/^-/gm, ''),
  ]
    .map(squeezed)
    .filter((variant) => variant !== '');
}

/** Every place that holds `quote`, whatever its indentation and wrapping. */
function spansOf(text: string, quote: string): Span[] {
  const haystack = squeezed(text);
  const needle = variantsOf(quote).find((variant) => haystack.includes(variant));
  if (needle === undefined) return [];
  const offsets: number[] = [];
  const lines: number[] = [];
  let line = 1;
  for (const { 0: character, index } of text.matchAll(/\S|\n/g)) {
    if (character === '\n') line += 1;
    else {
      offsets.push(index);
      lines.push(line);
    }
  }
  const spans: Span[] = [];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
    const last = at + needle.length - 1;
    spans.push({
      start: offsets[at] ?? 0,
      end: (offsets[last] ?? 0) + 1,
      line: lines[at] ?? 1,
      endLine: lines[last] ?? 1,
    });
  }
  return spans;
}

function nearest(spans: readonly Span[], hint: number | null): Span | null {
  if (hint === null) return spans.every(({ line }) => line === spans[0]?.line) ? (spans[0] ?? null) : null;
  const distance = ({ line, endLine }: Span): number => Math.max(line - hint, hint - endLine, 0);
  return spans.reduce((best, span) => (distance(span) < distance(best) ? span : best));
}

/** Where a quote really stands: on the first of `sides` that holds it, nearest to the line that was claimed. */
export async function locate(source: Source, cited: Cited, sides: readonly Side[]): Promise<Located | null> {
  const given = cited.path.replace(/^\.?\/+/, '');
  for (const path of new Set([given, given.replace(/^[ab]\//, '')])) {
    for (const side of sides) {
      const read = await source.read(side, path);
      if (!('text' in read)) continue;
      const spans = spansOf(read.text, cited.quote);
      if (spans.length === 0) continue;
      return {
        path: pathOn(source.subject, 'tip', path),
        side,
        text: read.text,
        span: nearest(spans, cited.line),
      };
    }
  }
  return null;
}

/** On the side that the claim names, or failing that on the other. */
export function locateClaim(source: Source, claim: Cited & { side: Side }): Promise<Located | null> {
  return locate(source, claim, claim.side === 'base' ? ['base', 'tip'] : ['tip', 'base']);
}

export async function splitByQuote(
  source: Source,
  claims: readonly Claim[],
): Promise<{ placed: Claim[]; unplaced: Claim[] }> {
  const places = await Promise.all(claims.map((claim) => locateClaim(source, claim)));
  return { placed: claims.filter((_, at) => places[at]), unplaced: claims.filter((_, at) => !places[at]) };
}

/** Keeps only what the tip really holds. */
export async function evidenceIn(source: Source, cited: readonly Cited[]): Promise<Evidence[]> {
  const found = await Promise.all(
    cited.map((one) => locate(source, { ...one, line: one.line ?? 1 }, ['tip'])),
  );
  const places = found.flatMap((place) => (place?.span ? [{ path: place.path, line: place.span.line }] : []));
  return [...new Map(places.map((place) => [`${place.line} ${place.path}`, place])).values()];
}

/** The architecture document that holds a claim's citation, whatever its case, wrapping and Markdown. */
export function findCitedDocument(
  { architecture }: ReviewConfig,
  { citation }: Claim,
): ReviewConfig['architecture'][number] | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
  const words = bare(citation ?? '');
  return words === '' ? undefined : architecture.find(({ text }) => bare(text).includes(words));
}
