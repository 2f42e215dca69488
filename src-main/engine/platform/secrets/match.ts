/**
 * `certain`: a vendor's own format, or a whole private key. `likely`: recognised by its name or shape.
 * `possible`: cheap to mask, but too often harmless to report.
 */
export type Confidence = 'certain' | 'likely' | 'possible';

/** UTF-16 offsets, the end excluded. */
export interface Match {
  start: number;
  end: number;
  /** Fits "This line adds …": "a GitHub token". */
  label: string;
  confidence: Confidence;
}

export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end === -1 ? text.length : end;
}
