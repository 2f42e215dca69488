import type { lintSource } from '@secretlint/core';
import { capitalised } from '#contract/wording.ts';
import { lineEndAt, type Match } from './match.ts';
import { lowerIfMadeUp, looksGenerated } from './values.ts';

type Rules = Parameters<typeof lintSource>[0]['options']['config']['rules'];

/** The comment filter would let scanned text hide its own secrets. The rest are covered by `patterns.ts`. */
const LEFT_OUT = new Set(['filter-comments', 'gcp', 'privatekey', 'basicauth', 'database-connection-string']);

const LABELS: Record<string, string> = {
  '1password': 'a 1Password token',
  anthropic: 'an Anthropic key',
  aws: 'an AWS secret key',
  github: 'a GitHub token',
  gitlab: 'a GitLab token',
  'hashicorp-vault': 'a Vault token',
  huggingface: 'a Hugging Face token',
  npm: 'an npm token',
  openai: 'an OpenAI key',
  sendgrid: 'a SendGrid key',
};

const vendorOf = (ruleId: string): string => ruleId.replace('@secretlint/secretlint-rule-', '');

async function load(): Promise<{ lint: typeof lintSource; rules: Rules }> {
  const [core, preset, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // Left on, it keeps entries for every scan until the process ends.
  secretLintProfiler.setEnabled(false);
  const rules = preset.rules
    .filter((rule) => !LEFT_OUT.has(vendorOf(rule.meta.id)))
    .map((rule) => ({ id: rule.meta.id, rule }));
  return { lint: core.lintSource, rules: rules as Rules };
}

let loaded: ReturnType<typeof load> | undefined;

/** The AWS rule's range starts at the variable's name and stops short of the key's end. */
function awsKeyFrom(text: string, start: number): [number, number] {
  const key = /[:=>]\s*["']?([A-Za-z0-9/+=]{40})/d.exec(text.slice(start, start + 400))?.indices?.[1];
  return key ? [start + key[0], start + key[1]] : [start, lineEndAt(text, start)];
}

export async function matchVendorFormats(text: string): Promise<Match[]> {
  const { lint, rules } = await (loaded ??= load());
  const { messages } = await lint({
    source: { content: text, filePath: 'text', ext: '', contentType: 'text' },
    options: { config: { rules }, maskSecrets: true, noPhysicFilePath: true },
  });
  return messages.flatMap(({ ruleId, range }) => {
    const vendor = vendorOf(ruleId);
    const [start, end] = vendor === 'aws' ? awsKeyFrom(text, range[0]) : range;
    const label = LABELS[vendor] ?? `a ${capitalised(vendor)} token`;
    const value = text.slice(start, end);
    // Some formats also fit a name, such as `npm_config_…` at the right length.
    if (/^[A-Za-z]+([_-][A-Za-z]{1,16}\d?){2,}$/.test(value) && !looksGenerated(value)) return [];
    return {
      start,
      end,
      label,
      confidence: value.length < 24 ? 'possible' : lowerIfMadeUp('certain', value),
    };
  });
}
