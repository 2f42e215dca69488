import { marked, type Token } from 'marked';
import type { ReviewConfig } from '../../config/index.ts';

type Document = ReviewConfig['architecture'][number];
type Subject = 'code' | 'process' | 'unknown';

const ABOUT_PROCESS =
  /\b(install\w*|set(ting)?[ -]?up|getting started|prerequisites?|licen[sc]\w*|cla|dco|conduct|issues?|bug reports?|report\w* bugs?|feature requests?|pull requests?|prs?|commits?|branch\w*|fork\w*|clon\w*|releas\w*|publish\w*|community|contact|thank\w*|welcome|contents|commands?|running|submit\w*)\b/i;
const ABOUT_CODE =
  /\b(style|conventions?|standards?|rules?|naming|patterns?|practices?|principles?|architecture|design|errors?|logging|types?|imports?|comments?|api|compatibility|cod(e|ing) guidelines?|writing (code|tests))\b/i;
const STATES_A_RULE = /\b(must|never|always|should|avoid|prefer|do not|don['’]t|instead of|require[sd]?)\b/i;
/** These mostly tell newcomers how to take part. Other convention files are about the code unless they say not. */
const FOR_NEWCOMERS = /(^|\/)contributing\.\w+$/i;

function subjectOf(heading: string): Subject {
  if (ABOUT_PROCESS.test(heading)) return 'process';
  return ABOUT_CODE.test(heading) ? 'code' : 'unknown';
}

/** Outside a section on code, a paragraph or list item counts only if it is worded as a rule, and not on process. */
function rulesIn(token: Token): string[] {
  const parts = token.type === 'list' ? (token.items as Token[]) : token.type === 'paragraph' ? [token] : [];
  return parts
    .map(({ raw }) => raw.trim())
    .filter((text) => STATES_A_RULE.test(text) && !ABOUT_PROCESS.test(text));
}

function rulesAboutCode({ path, text }: Document): string {
  const usual: Subject = FOR_NEWCOMERS.test(path) ? 'unknown' : 'code';
  const kept: string[] = [];
  let open: { depth: number; subject: Subject; heading: string; isKept: boolean }[] = [];
  for (const token of marked.lexer(text)) {
    if (token.type === 'heading') {
      const depth = token.depth as number;
      // A title says what the whole file is, and little of any one section.
      const subject = depth === 1 && open.length === 0 ? 'unknown' : subjectOf(token.text as string);
      open = [
        ...open.filter((section) => section.depth < depth),
        { depth, subject, heading: token.raw.trim(), isKept: false },
      ];
    } else if (token.type !== 'space') {
      const subject = open.findLast((section) => section.subject !== 'unknown')?.subject ?? usual;
      const texts = subject === 'code' ? [token.raw.trim()] : rulesIn(token);
      for (const section of texts.length > 0 ? open.filter(({ isKept }) => !isKept) : []) {
        kept.push(section.heading);
        section.isKept = true;
      }
      kept.push(...texts);
    }
  }
  return kept.join('\n\n');
}

/** Convention files are cut down to their rules about code, and left out if they have none. */
export function governingDocuments({ architecture }: ReviewConfig): Document[] {
  return architecture
    .map((document) =>
      document.kind === 'convention' ? { ...document, text: rulesAboutCode(document) } : document,
    )
    .filter(({ text }) => text !== '');
}
