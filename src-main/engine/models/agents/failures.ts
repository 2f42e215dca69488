import { problemOf, type Problem } from '#contract/errors.ts';
import { maskOutgoing } from '../mask.ts';
import type { AgentDefinition } from './catalog.ts';

type Cause = 'signedOut' | 'rateLimited' | 'tooLarge' | 'silent' | 'crashed' | 'junk' | 'noTools' | 'other';

/** The message holds the agent's own words, if it gave any. */
export class AgentError extends Error {
  readonly kind: Cause;

  constructor(kind: Cause, message = '') {
    super(message);
    this.kind = kind;
  }
}

/** Agents have no common error codes, so most causes show only in the words. */
const WORDS: [Cause, RegExp][] = [
  ['rateLimited', /\b429\b|rate.?limit|usage.?limit|spend.?limit|quota|too many requests|hit your .*limit/i],
  [
    'signedOut',
    /\b401\b|unauthori[sz]ed|authenticat|not (logged|signed) in|\/login|(invalid|incorrect|missing) api.?key/i,
  ],
  ['tooLarge', /prompt is too long|context.?(length|window)/i],
];

export async function describeAgentFailure(error: unknown, agent: AgentDefinition): Promise<Problem> {
  if (!(error instanceof AgentError)) return problemOf(error);
  const { label, program, commands } = agent;
  const tryAlone = `Check that \`${program}\` answers in a terminal${commands ? `, or update it with \`${commands.install}\`` : ''}.`;
  const wording: Record<Cause, [code: string, what: string, hint: string]> = {
    signedOut: [
      'AGENT_SIGNED_OUT',
      'is not signed in',
      `Run \`${commands?.signIn ?? program}\` in a terminal to sign in, then try again.`,
    ],
    rateLimited: [
      'AGENT_RATE_LIMITED',
      'has reached a rate or usage limit',
      'Try again when the limit resets, or choose another model.',
    ],
    tooLarge: [
      'PROMPT_TOO_LARGE',
      'found the prompt too large for its model',
      'Send less, or choose a model with a larger window in the agent.',
    ],
    silent: [
      'AGENT_SILENT',
      'stopped answering',
      `${tryAlone} For a slow model, raise the timeout in Settings.`,
    ],
    crashed: ['AGENT_CRASHED', 'ended before it had answered', tryAlone],
    junk: [
      'AGENT_UNREADABLE',
      'printed something that Assay cannot read',
      commands ? tryAlone : 'Check that its command starts an Agent Client Protocol server.',
    ],
    noTools: [
      'AGENT_WITHOUT_TOOLS',
      'answered without loading the tools that read the code',
      'Check that its own settings allow MCP servers, or choose another model.',
    ],
    other: ['AGENT_FAILED', 'failed', tryAlone],
  };
  // In a stack trace, 429 is a line number.
  const said = error.kind === 'other' ? error.message : error.message.replace(/\d/g, '');
  const recognised = WORDS.find(([, words]) => words.test(said))?.[0];
  const [code, what, hint] = wording[recognised ?? error.kind];
  const quote = (await maskOutgoing(error.message, null)).replace(/\s+/g, ' ').trim().slice(0, 400);
  return { code, message: `${label} ${what}${quote && `: ${quote}`}`.replace(/(?<![.!?])$/, '.'), hint };
}
