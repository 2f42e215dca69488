import type { Scripted, SeenRequest } from './vendors/index.ts';

/** Words that only one kind of request holds. The first that matches names it. */
const SIGNS = {
  repeats: 'You keep a code review from repeating itself',
  split: 'You are the orchestrator',
  refuter: 'Try to refute each one',
  findingVote: 'holds a critical finding',
  finalVote: 'Vote on whether the change may be merged',
  requote: 'their quotes are not in the files',
  secondLook: 'You are taking a second look',
  quick: 'You are the only reviewer',
  together: 'There are several tasks',
  rule: '# Review rule:',
  requirements: 'Trace the requirements',
  architecture: 'Review the change against the documents',
  testing: 'Review the tests of this change',
  checklists: 'Judge the change by each criterion',
  security: 'You are the security reviewer',
  correctness: 'You are the correctness reviewer',
  performance: 'You are the performance reviewer',
  maintainability: 'You are the maintainability reviewer',
  reliability: 'You are the reliability reviewer',
};
export type Role = keyof typeof SIGNS;

export const roleOf = ({ text }: { text: string }) =>
  (Object.keys(SIGNS) as Role[]).find((role) => text.includes(SIGNS[role])) as Role;

export type Script = Partial<
  Record<Role, Scripted | ((request: SeenRequest) => Scripted | Promise<Scripted>)>
>;

/** A finding as a model gives it. */
export const claim = (path: string, quote: string, fields: object = {}) => ({
  path,
  side: 'tip',
  line: null,
  quote,
  title: `Fault in ${quote}`,
  body: 'It is wrong.',
  scenario: 'With an empty list it throws.',
  severity: 'warning',
  replacement: null,
  citation: null,
  alsoAt: null,
  preExisting: null,
  reviewer: null,
  ...fields,
});

export const findings = (...claims: object[]) => ({ json: { findings: claims } });
export const cite = (path: string, quote: string) => ({ path, quote, line: null });

/** The vote on a finding takes a proof. The final vote does not. */
export const vote = (verdict: string, rationale = `It is ${verdict}.`, proof: object | null = null) => ({
  json: { verdict, rationale, ...(['critical', 'warning', 'invalid'].includes(verdict) && { proof }) },
});

/** Rules on each claim in a request by its title. */
export function rulings({ text }: SeenRequest, ruleOn: (title: string) => object = () => ({})) {
  const each = [...text.matchAll(/# Claim (\d+): (.*)/g)].map(([, number, title]) => ({
    claim: Number(number),
    verdict: 'stands',
    reason: 'Nothing guards it.',
    proof: null,
    duplicateOf: null,
    ...ruleOn(title),
  }));
  return { json: { rulings: each } };
}

const USUAL: Script = {
  refuter: (request) => rulings(request),
  repeats: { json: { matches: [] } },
  findingVote: vote('critical'),
  finalVote: vote('pass'),
  requirements: { json: { requirements: [] } },
  checklists: ({ text }) => ({
    json: {
      criteria: [...text.matchAll(/^- ([\w-]+-\d+): /gm)].map(([, id]) => ({
        id,
        status: 'not-applicable',
        explanation: 'No such code.',
        evidence: [],
      })),
    },
  }),
};

/** For `server.respond`. A role that the script leaves out finds nothing, and objects to nothing. */
export const playing =
  (script: Script = {}) =>
  (request: SeenRequest) => {
    const part = { ...USUAL, ...script }[roleOf(request)] ?? findings();
    return typeof part === 'function' ? part(request) : part;
  };

/** Pages through the whole patch, then gives `answer`. */
export function readingPatch({ toolResults }: SeenRequest, answer: Scripted = findings()): Scripted {
  const skip = toolResults.length === 0 ? '0' : /Go on with skip (\d+)\.\]$/.exec(toolResults.at(-1))?.[1];
  return skip === undefined ? answer : { toolCalls: [{ name: 'read_diff', input: { skip: Number(skip) } }] };
}
