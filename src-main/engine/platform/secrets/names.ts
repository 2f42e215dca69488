/** What a name says of its value. A `password` or a `secret` may be chosen by a person. A `token` never is. What is `unclear` is masked, and not reported. */
export type CredentialKind = 'password' | 'secret' | 'token' | 'unclear';

/** Every name of a credential holds one of these. */
export const NAME_HINT = /pass|pw|secret|token|key|credential|auth|salt|pepper|_pat\b/gi;

const KINDS: [CredentialKind, RegExp][] = [
  [
    'password',
    /(pass(word|wd|phrase)|pwd)$|^((db|admin|root|require|store|key|smtp|ssh)?pass|pw|masterauth)$/,
  ],
  ['secret', /secret(key)?$|^pepper$/],
  [
    'token',
    /token$|^credentials?$|^pat$|(api|access|account|auth|app|client|encryption|license|master|private|signing)key$/,
  ],
  ['unclear', /^(key|auth|salt)$/],
];
/** After the credential's word, these make it a name for something about the credential. */
const ABOUT =
  /^(ids?|ur[il]|name|file|path|dir|hash(ed)?|digest|sha|checksum|fingerprint|thumbprint|type|field|label|header|prefix|suffix|regexp?|pattern|chars?|charset|alphabet|format|endpoint|address|arn|ref|version|alias|class|code|selector|placeholder|policy|mode|algorithm|vault|ring|store|map|frames?|domain|title|message|error|text)$/;
/** Straight before `key` or `token`, these make it an identifier that anyone may see. */
const NOT_SECRET =
  /^(site|anon|search|host|page|paging|pagination|next|prev(ious)?|continuation|cursor|sync|resume|cancellation|idempotency|cache|storage|primary|foreign|sort|partition|row|object|routing|dedupe?|unique|lookup|hash|map|item|project|issue|message|translation|i18n|gpg|pgp|verify|verification|instrumentation|data|file|node|asset|content|component|state|session|product|upgrade|s)$/;
const PUBLIC = /^(public|pub|publishable|publickey|publickeytoken|pubkey)$/;
const MADE_UP = /^(placeholder|example|sample|dummy|fake|mock|invalid)$/;
const NOT_PLAIN_TEXT = /^(hashed|encrypted|sealed)$/;

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

const kindOfWord = (word = ''): CredentialKind | undefined =>
  KINDS.find(([, pattern]) => pattern.test(word))?.[0];

/** Null where the name is not a credential's: `tokenUrl`, `publicKeyToken`, `nextPageToken`. */
export function classifyName(name: string): CredentialKind | null {
  const words = wordsOf(name);
  const at = words.findLastIndex(kindOfWord);
  const kind = kindOfWord(words[at]);
  const [before, after] = [words.slice(0, at), words.slice(at + 1)];
  if (!kind || after.some((word) => ABOUT.test(word)) || before.some((word) => NOT_PLAIN_TEXT.test(word)))
    return null;
  if (words.some((word) => MADE_UP.test(word))) return 'unclear';
  if (kind === 'password' || kind === 'secret') return kind;
  if (before.includes('secret')) return 'secret';
  const previous = before.at(-1);
  const isPublic = words.some((word) => PUBLIC.test(word));
  if (isPublic || (NOT_SECRET.test(previous ?? '') && !(previous === 'session' && kind === 'token')))
    return null;
  // `MAILGUN_KEY` is a service's key. A `key` by itself is as often a map's.
  return words[at] === 'key' && previous !== undefined ? 'token' : kind;
}
