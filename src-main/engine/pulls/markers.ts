import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { SEVERITIES } from '#contract/finding.ts';

// What Assay must remember between runs is hidden in what it posts, since a CI job starts with no database.
// Only a comment's last line is read, so a marker in quoted code is ignored.

const LAST_LINE = /(?:^|\n)<!-- assay:(comment|summary|review) (\S+) ([\w-]+) -->\s*$/;
const LARGEST_STATE_BYTES = 1 << 20;

/** A finding as an earlier run recorded it. `commit` and `tree` are the head at which it was found. */
const recordedFindingSchema = z.object({
  rule: z.string(),
  source: z.string(),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  commit: z.string(),
  tree: z.string(),
});
export type RecordedFinding = z.infer<typeof recordedFindingSchema>;

const SCHEMAS = {
  /** Its name is the fingerprint: the id of a finding, or of a reviewer's comment, which has no `finding`. */
  comment: z.object({
    finding: recordedFindingSchema
      .extend({
        /** The lines that it is about, at the tip. Null for a finding at the base. */
        code: z.object({ hash: z.string(), lines: z.int().positive() }).nullable(),
        state: z.enum(['open', 'fixed', 'unreported']),
      })
      .nullable(),
    /** Of a reviewer's comment as it was stored, before any edit in the preview. */
    textHash: z.string().optional(),
  }),
  summary: z.object({
    /** Null for the built-in review. */
    rule: z.object({ id: z.string(), name: z.string(), marker: z.string() }).nullable(),
    /** Newest first. */
    log: z.array(z.object({ runId: z.string(), at: z.string(), commit: z.string(), outcome: z.string() })),
    required: z.array(recordedFindingSchema.extend({ id: z.string(), path: z.string() })),
    /** By a finding's id, the thread that a model judged to make the same point. */
    similar: z.record(z.string(), z.int()),
    severities: z.record(z.string(), z.enum(SEVERITIES)).optional(),
  }),
  /** Its name is a hash of the head, the event and the message. `keys` are the reviewer's comments in its text. */
  review: z.object({ keys: z.array(z.string()), textHashes: z.record(z.string(), z.string()).optional() }),
};

export type MarkerKind = keyof typeof SCHEMAS;
type Hidden<Of extends MarkerKind> = z.infer<(typeof SCHEMAS)[Of]>;
export type Marker<Of extends MarkerKind> = Hidden<Of> & { name: string };

export function withMarker<Of extends MarkerKind>(
  body: string,
  kind: Of,
  { name, ...state }: Marker<Of>,
): string {
  const packed = deflateRawSync(JSON.stringify(state)).toString('base64url');
  return `${body.trimEnd()}\n\n<!-- assay:${kind} ${encodeURIComponent(name)} ${packed} -->`;
}

/** Null where there is none, or it is damaged. Whose marker counts is for the caller to decide. */
export function readMarker<Of extends MarkerKind>(body: string, kind: Of): Marker<Of> | null {
  const [, found, name = '', packed = ''] = LAST_LINE.exec(body) ?? [];
  if (found !== kind) return null;
  try {
    const json = inflateRawSync(Buffer.from(packed, 'base64url'), { maxOutputLength: LARGEST_STATE_BYTES });
    const state = SCHEMAS[kind].parse(JSON.parse(json.toString())) as Hidden<Of>;
    return { ...state, name: decodeURIComponent(name) };
  } catch {
    return null;
  }
}

export const withoutMarker = (body: string): string => body.replace(LAST_LINE, '').trimEnd();

export const hashText = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 16);
