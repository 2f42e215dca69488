import type { Confidence, Match } from './match.ts';
import { isReference, looksGenerated, lowerIfMadeUp, rateCredential } from './values.ts';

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

const LOCAL_HOST =
  /^(localhost|127\.|0\.0\.0\.0|\[::1\])|(^|\.)(example(\.\w+)?|test|invalid|local)$|^[^.]*$/i;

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
    // A token for the anonymous role is made to be shipped to browsers.
    rate: (value) =>
      /"role": ?"anon"/.test(Buffer.from(value.split('.')[1] ?? '', 'base64url').toString())
        ? 'possible'
        : lowerIfMadeUp('likely', value),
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
    // SQL, curl, mysql, and the address that Go's MySQL driver takes.
    label: 'a hard-coded password',
    pattern:
      /(?:\bIDENTIFIED (?:WITH \w{1,40} )?BY ['"]|\bcurl\b.{0,200}? (?:-u|--user) ['"]?[\w.@-]{1,100}:|\bmysql\w{0,5} (?:.{0,200}? )?-p['"]?|\bsshpass -p ?['"]?|["'`]\w{1,40}:(?=[^\s@]{6,200}@tcp\())(?<value>(?:(?!@tcp\()[^\s'"`]){6,200})/dg,
    rate: (value) => rateCredential(value, 'password'),
  },
  {
    // A user's name, then the password.
    label: 'a hard-coded password',
    pattern:
      /(?:(?:Auth|auth ?=|Credentials?|Authentication|\blogin|\bauthenticate) ?\(|\bgetConnection\([^,()\n]{1,200},)\s{0,40}[^,()\n]{1,100},\s{0,40}["'](?<value>[^\s"']{6,200})["']/dg,
    rate: (value) => rateCredential(value, 'password'),
  },
  {
    label: 'a signing key',
    pattern:
      /\b(?:jwt\.(?:sign|verify|encode|decode)|JWT\.(?:en|de)code|createHmac)\((?:\{[^{}]{0,300}\}|[^,(){}]{1,100}),\s{0,40}["'](?<value>[^\s"']{6,200})["']/dg,
    rate: (value) => rateCredential(value, 'secret'),
  },
  {
    label: 'a webhook’s secret address',
    pattern:
      /\b(?:discord(?:app)?\.com\/api\/webhooks\/\d{1,30}\/|api\.telegram\.org\/bot\d{1,20}:)(?<value>[\w-]{30,100})/dg,
    rate: ifGenerated('likely'),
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
