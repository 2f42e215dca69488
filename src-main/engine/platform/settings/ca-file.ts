import { X509Certificate } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { AssayError } from '#contract/errors.ts';

/** The text of a PEM file that holds at least one certificate. */
export function certificatesIn(caFile: string): string {
  const invalid = (fault: string, cause: unknown): AssayError =>
    new AssayError('CA_FILE_INVALID', `${caFile} ${fault}.`, {
      hint: 'Correct the certificate file in Settings, or ASSAY_CA_FILE.',
      cause,
    });
  let text: string;
  try {
    // Reading a pipe or a device might never end.
    text = statSync(caFile).isFile() ? readFileSync(caFile, 'utf8') : '';
  } catch (cause) {
    throw invalid(
      (cause as NodeJS.ErrnoException).code === 'ENOENT' ? 'does not exist' : 'cannot be read',
      cause,
    );
  }
  try {
    new X509Certificate(text);
  } catch (cause) {
    throw invalid('holds no PEM certificate', cause);
  }
  return text;
}
