import { codePointName } from '#contract/invisible.ts';
import { count, listSome } from '#contract/wording.ts';
import { addedLines, hashAnchor, type Change, type DiffedFile } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import {
  limitFindings,
  type RuleContext,
  type RuleFinding,
  type RuleResult,
  type StaticRule,
} from './rule.ts';

/** Embeddings, overrides and isolates. The three direction marks move no letter, and are usual in translations. */
const BIDI_CONTROL = /[\u202a-\u202e\u2066-\u2069]/gu;
/** Tag characters, and runs of variation selectors, spell out text that nothing displays. */
const HIDDEN_TEXT = /[\u{e0000}-\u{e007f}]|\p{Variation_Selector}{4,}/gu;
/** The flags of England, Scotland and Wales are written with tags. */
const FLAG = /\u{1f3f4}[\u{e0061}-\u{e007a}]{5}\u{e007f}/gu;
/** An embedding or an isolate that is closed within one string or comment. */
const CLOSED_RUN =
  /[\u202a\u202b][^\u202a-\u202e\u2066-\u2069"'`/#;]*\u202c|[\u2066-\u2068][^\u202a-\u202e\u2066-\u2069"'`/#;]*\u2069/gu;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;
const PROSE =
  /\.(md|rst|txt|adoc|po|xlf|xliff|arb|strings|resx|ftl|srt|vtt)$|(^|\/)(locales?|i18n|l10n|lang|translations|values-[\w-]+)\/[^]*\.(json|ya?ml|xml|properties)$/i;

const MAX_PER_FILE = 10;

/** Text in a right-to-left script needs these controls. */
function findBidiControls(path: string, line: string): string[] {
  const [isProse, isRightToLeft] = [PROSE.test(path), RIGHT_TO_LEFT.test(line)];
  if (isProse && isRightToLeft) return [];
  return (isProse || isRightToLeft ? line.replace(CLOSED_RUN, '') : line).match(BIDI_CONTROL) ?? [];
}

function describeLine(path: string, line: string): Pick<RuleFinding, 'title' | 'body'> | null {
  const controls = findBidiControls(path, line);
  if (controls.length > 0) {
    return {
      title: 'Invisible characters reorder this line',
      body: `It holds ${listSome([...new Set(controls.map(codePointName))])}, so the order on screen may not be the order that a program reads. Remove them, or write them as escapes.`,
    };
  }
  const hidden = Array.from(line.replace(FLAG, '').match(HIDDEN_TEXT)?.join('') ?? '');
  if (!hidden[0]) return null;
  return {
    title: 'This line holds invisible text',
    body: `It has ${count(hidden.length, 'character')}, starting with ${codePointName(hidden[0])}, that a program or a model reads and no editor shows. Remove them, or write them as escapes.`,
  };
}

const mayHide = (text: string): boolean =>
  text.search(BIDI_CONTROL) !== -1 || text.search(HIDDEN_TEXT) !== -1;

/** A line that was only moved or indented is not new. */
async function readOldLines({ base, files }: Change): Promise<Set<string>> {
  const lines = new Set<string>();
  for (const { kind, deletions, oldPath, path } of files) {
    const text = kind === 'text' && deletions ? await base.readText(oldPath ?? path) : null;
    if (text && mayHide(text)) for (const line of splitLines(text)) lines.add(line.trim());
  }
  return lines;
}

function reportFile(file: DiffedFile, text: string, oldLines: Set<string>): RuleFinding[] {
  const { path } = file;
  const lines = splitLines(text);
  const cause = hashAnchor('hidden-character', { path, symbol: '', quote: '' });
  const findings = [...addedLines(file)].flatMap((line): RuleFinding[] => {
    const quote = lines[line - 1] ?? '';
    const wording = mayHide(quote) && !oldLines.has(quote.trim()) && describeLine(path, quote);
    return wording ? [{ severity: 'warning', path, line, ...wording, quote, cause }] : [];
  });
  return limitFindings(findings, MAX_PER_FILE);
}

async function findHiddenCharacters({ change }: RuleContext): Promise<RuleResult> {
  const findings: RuleFinding[] = [];
  let oldLines: Set<string> | undefined;
  for (const file of change.files) {
    const text = file.kind === 'text' && file.additions ? await change.tip.readText(file.path) : null;
    if (text && mayHide(text))
      findings.push(...reportFile(file, text, (oldLines ??= await readOldLines(change))));
  }
  return { findings };
}

export const hiddenCharacter: StaticRule = {
  name: 'hidden-character',
  description: 'The change adds invisible characters that reorder or hide text.',
  layer: 'security',
  run: findHiddenCharacters,
};
