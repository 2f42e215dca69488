import type { Confidence } from './match.ts';
import type { CredentialKind } from './names.ts';

const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|change[-_ ]?(me|this)|your[-_ ]|redacted|x{5}|\*{3}|\.{3}|0{8}/i;
const REFERENCE =
  /\$\{|\$\([\w.-]+(\)|$)|\{\{|#\{|%\(\w+\)|<%|^[$%@][A-Za-z_]+\d?%?$|^%[sv]$|^<.*>$|^\{.*\}$|^\[.*\]$/;

/** Lowers the confidence in a value that calls itself made up, or that looks typed by hand. */
export function lowerIfMadeUp(confidence: Confidence, value: string): Confidence {
  if (PLACEHOLDER.test(value)) return 'possible';
  if (!/12345678|abcdefg|(.)\1{7}/i.test(value)) return confidence;
  return confidence === 'certain' ? 'likely' : 'possible';
}

/** Stands for a value that is filled in later, such as `${DB_PASSWORD}`. */
export function isReference(value: string): boolean {
  return REFERENCE.test(value);
}

function classOf(character: string): string {
  if (/[a-z]/.test(character)) return 'lower';
  if (/[A-Z]/.test(character)) return 'upper';
  return /\d/.test(character) ? 'digit' : 'other';
}

function isPronounceable(word: string): boolean {
  const vowels = word.replace(/[^aeiouy]/gi, '').length;
  return (
    vowels / word.length >= 0.2 &&
    !/[^aeiouy]{6}|q[^ul]|j[^aeious]|[vz][bcdfgkmpqtwx]|[bfgkpw][xz]/i.test(word)
  );
}

/** Generated values keep switching between digits and cases. Names, paths and phrases are made of words. */
export function looksGenerated(value: string): boolean {
  const classes = Array.from(value.replace(/[^A-Za-z0-9]/g, ''), classOf);
  if (classes.length < 8 || new Set(value).size < 7) return false;
  const switches = classes.filter((kind, index) => {
    const before = classes[index - 1];
    return before !== undefined && before !== kind && !(before === 'upper' && kind === 'lower');
  }).length;
  const inWords = (value.match(/[A-Z]?[a-z]{4,}|[A-Z]{5,}/g) ?? []).filter(isPronounceable).join('').length;
  const wordShare = inWords / classes.length;
  if (switches / classes.length >= 0.2) return wordShare < 0.6 || /^[0-9a-f-]{20,}$/i.test(value);
  return /^[A-Za-z0-9]{16,}$/.test(value) && wordShare < 0.35;
}

/** An address, a path, a digest, a publishable key, a wallet's address, or text that is not ASCII. */
const PUBLIC_VALUE =
  /^(\w+:\/\/|\.{0,2}\/\w+\/|sha\d+[-:]|arn:|pk_(live|test)_|pk\.eyJ|phc_|age1|0x[0-9a-fA-F]{40}$)|[^ -~]|\.(json|pem|txt|png|jpe?g|svg|ya?ml|[jt]s)$/;
/** A password's hash, or a value that is encrypted so that it can be committed. */
const PROTECTED_VALUE =
  /^(\$(2[abxy]?|[156y]|apr1|argon2\w*|scrypt|pbkdf2[\w-]*)\$|(pbkdf2|scrypt|argon2|bcrypt)\w*[$:]|\{\w+\}|ENC[[(]|vault:v\d|encrypted:|Ag[A-D][\w+/=]{200}|eyJ[\w-]+\.eyJ)/;

/** A password that a person chose: words, but with a digit and a capital or a symbol. */
function looksLikePassword(value: string): boolean {
  return /\d/.test(value) && /[a-z]/.test(value) && /[A-Z!@#$%^&*?]/.test(value);
}

/** How sure it is that a value under a credential's name is one. Null where it is not. */
export function rateCredential(
  value: string,
  kind: CredentialKind,
  isAlwaysValue = false,
): Confidence | null {
  if (isReference(value) || PUBLIC_VALUE.test(value)) return null;
  // A web token is rated by what it holds, as a pattern of its own.
  if (PROTECTED_VALUE.test(value)) return 'possible';
  if (kind === 'unclear') return value.length >= 16 && looksGenerated(value) ? 'possible' : null;
  if (looksGenerated(value))
    return value.length >= (kind === 'password' ? 10 : 16) ? lowerIfMadeUp('likely', value) : 'possible';
  if (kind === 'token') return /^(?=.*\d)[A-Za-z0-9]{20,}$/.test(value) ? 'possible' : null;
  const isDummy = /test|dev|local|^[\W\d]*(\w{1,4})?pass(word)?[\W\d]*$/i.test(value);
  const isStrong = looksLikePassword(value) || (isAlwaysValue && /\d/.test(value) && /[a-z]/i.test(value));
  const isChosen = value.length >= 10 && isStrong && !isDummy;
  // A secret's name in a vault may have digits and capitals too.
  if (isChosen && (kind === 'password' || isAlwaysValue || /[!@#$%^&*?]/.test(value)))
    return lowerIfMadeUp('likely', value);
  return isAlwaysValue || /\d/.test(value) ? 'possible' : null;
}
