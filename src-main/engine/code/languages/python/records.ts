import type { Parameter } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { namesIn } from './quoted-names.ts';

function assignmentsIn(block: SyntaxNode | undefined): SyntaxNode[] {
  return (block?.children ?? []).flatMap((statement) => statement.find('assignment') ?? []);
}

/** What the constructor that is written for a dataclass or a named tuple will take. */
export function fieldParameters(block: SyntaxNode | undefined, decoration: string): Parameter[] {
  let byKeyword = /\bkw_only ?= ?True/.test(decoration);
  return assignmentsIn(block).flatMap((assignment) => {
    const [name, annotation, initial] = ['left', 'type', 'right'].map((field) => assignment.get(field)?.text);
    byKeyword ||= annotation?.endsWith('KW_ONLY') === true;
    const options = /^(\w+\.)?field\((.*)\)$/s.exec(initial ?? '')?.[2];
    if (!name || !annotation || /ClassVar|KW_ONLY/.test(annotation) || /\binit ?= ?False/.test(options ?? ''))
      return [];
    const optional = options === undefined ? initial !== undefined : /\bdefault|\*\*/.test(options);
    const isKeyword = /\bkw_only ?= ?(True|False)/.exec(options ?? '')?.[1] ?? (byKeyword ? 'True' : 'False');
    return [{ name, optional: optional || undefined, only: isKeyword === 'True' ? 'keyword' : undefined }];
  });
}

export function slotsOf(block: SyntaxNode | undefined): string[] {
  const slots = assignmentsIn(block)
    .find((one) => one.get('left')?.text === '__slots__')
    ?.get('right');
  return slots
    ? namesIn(slots)
        .flat()
        .map(({ text }) => text)
    : [];
}
