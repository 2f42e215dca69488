import type { Confidence, Match } from './match.ts';
import { lowerIfMadeUp, isReference, looksGenerated } from './values.ts';

interface SecretPattern {
  label: string;
  /** The group `value` is the secret. Every repeat is bounded or anchored, since the text may be hostile. */
  pattern: RegExp;
  /** Null: not a secret. */
  rate(value: string, groups: Record<string, string | undefined>): Confidence | null;
}

const always = (confidence: Confidence) => (value: string) => lowerIfMadeUp(confidence, value);
const ifGenerated = (confidence: Confidence) => (value: string) =>
  looksGenerated(value) ? lowerIfMadeUp(confidence, value) : null;

const SECRET_NAME = String.raw`(?<name>pass(?:word|wd|phrase)|[_.]pass|pwd|secret|token|credentials?|(?:api|access|account|auth|app|client|encryption|license|master|private|secret|signing)[_.-]?key)(?:[_.-]?(?:base|value|prod|production|live|\d))?`;
const ASSIGNS = String.raw`\\?["'\]]{0,2}[ \t]{0,40}(?::[ \t]?&?[\w']{1,12}(?: str)?[ \t]?=|string =|:=|=>|[:=])[ \t]{0,40}`;
const LOCAL_HOST =
  /^(localhost|127\.|0\.0\.0\.0|\[::1\])|(^|\.)(example(\.\w+)?|test|invalid|local)$|^[^.]*$/i;

/** A password that a person chose: words, but with a digit and a capital or a symbol. */
function looksLikePassword(value: string): boolean {
  return /\d/.test(value) && /[a-z]/.test(value) && /[A-Z!@#$%^&*?]/.test(value);
}

function rateAssigned(value: string, { name = '' }: Record<string, string | undefined>): Confidence | null {
  if (isReference(value) || /^(\w+:\/\/|\.{0,2}\/\w+\/|sha\d+[-:])|[^ -~]/.test(value)) return null;
  const isPassword = /pass|pwd/i.test(name);
  if (looksGenerated(value))
    return value.length >= (isPassword ? 10 : 16) ? lowerIfMadeUp('likely', value) : 'possible';
  if (!isPassword && !/secret/i.test(name))
    return /^(?=.*\d)[A-Za-z0-9]{20,}$/.test(value) ? 'possible' : null;
  if (isPassword && value.length >= 10 && looksLikePassword(value) && !/pass|test/i.test(value)) {
    return lowerIfMadeUp('likely', value);
  }
  return /\d/.test(value) ? 'possible' : null;
}

const PATTERNS: SecretPattern[] = [
  {
    label: 'an AWS access key id',
    pattern: /\b(?<value>(?:AKIA|ASIA)[A-Z0-9]{16})\b/dg,
    rate: always('certain'),
  },
  {
    label: 'a Google API key',
    pattern: /\b(?<value>AIza[\w-]{35}|GOCSPX-[\w-]{28})(?![\w-])/dg,
    rate: always('likely'),
  },
  {
    // Some are in the preset, but only at their exact length: these are also found when cut short.
    label: 'an API key',
    pattern:
      /(?<![\w-])(?<value>(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abp]-|xai-|whsec_|pypi-AgE|dop_v1_|sntrys_)[\w-]{16,400})/dg,
    rate: ifGenerated('likely'),
  },
  {
    label: 'a signed web token (JWT)',
    pattern: /(?<![\w-])(?<value>eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{20,2000})/dg,
    rate: always('likely'),
  },
  {
    label: 'a password in a URL',
    pattern: /:\/\/[^\s:/@"'`]{0,100}:(?<value>[^\s/@"'`]{3,200})@(?<host>[\w.[\]-]{1,200})/dg,
    rate(value, { host = '' }) {
      if (isReference(value) || /^(pass(word|wd)?|pwd|secret|token|x-oauth-basic)$/i.test(value)) return null;
      const isLocal = LOCAL_HOST.test(host);
      const isGenerated = value.length >= 12 && looksGenerated(value.replace(/%[0-9A-F]{2}/gi, ''));
      if (isGenerated) return lowerIfMadeUp(isLocal ? 'likely' : 'certain', value);
      return !isLocal && /\d/.test(value) && value.length >= 8 ? lowerIfMadeUp('likely', value) : 'possible';
    },
  },
  {
    label: 'an authorization header',
    pattern: /\b(?:Bearer|Basic|[Tt]oken) (?<value>[\w.~+/-]{20,2000}={0,2})/dg,
    rate: ifGenerated('likely'),
  },
  {
    label: 'a hard-coded credential',
    pattern: new RegExp(
      String.raw`${SECRET_NAME}${ASSIGNS}[bru@]?\\?(?<quote>["'\x60])(?<value>[^\s"'\x60\\]{6,2000})\\?\k<quote>`,
      'dgi',
    ),
    rate: rateAssigned,
  },
  {
    // Unquoted, as in .env, YAML, a connection string or a query. In code this would be an expression.
    label: 'a hard-coded credential',
    pattern: new RegExp(
      String.raw`${SECRET_NAME}(?:[ \t]?=[ \t]?|:[ \t]{1,40}|>)(?<value>[\w+/!@#$%^*~-][\w+/=.!@#$%^*~-]{7,2000})(?=$|[\s;&"'<])`,
      'dgi',
    ),
    rate(value, groups) {
      const isExpression = /^[A-Za-z_$@*]\w*(\.[A-Za-z_]\w*)*$/.test(value) && !looksGenerated(value);
      if (!isExpression) return rateAssigned(value, groups);
      return /^[A-Za-z]+\d{2,}$/.test(value) && /pass|pwd/i.test(groups.name ?? '') ? 'possible' : null;
    },
  },
];

/** What secretlint's preset misses. */
export function matchPatterns(text: string): Match[] {
  return PATTERNS.flatMap(({ label, pattern, rate }) =>
    [...text.matchAll(pattern)].flatMap(({ groups = {}, indices }) => {
      const range = indices?.groups?.value;
      const confidence = rate(groups.value ?? '', groups);
      return range && confidence ? [{ start: range[0], end: range[1], label, confidence }] : [];
    }),
  );
}
