import type { SyntaxNode } from '../syntax-tree.ts';

const ACCESSORS = /^(Data|Value|Getter|Setter|With|Wither|WithBy)$/;
const CONSTRUCTORS = /^(Data|Value|(Super)?Builder|(No|All|Required)ArgsConstructor|StandardException)$/;
const BUILDERS = /^(Super)?Builder$/;
const LOGGERS = /^(\w*Log(4j2?)?|X?Slf4j|Flogger)$/;

export interface Generated {
  names: string[];
  constructors: boolean;
  /** It may have any member at all. */
  open: boolean;
}

function annotationsOn(node: SyntaxNode): SyntaxNode[] {
  return node.find('modifiers')?.children.filter(({ type }) => type.endsWith('annotation')) ?? [];
}

function nameOf(annotation: SyntaxNode): string {
  return annotation.get('name')?.text.split('.').at(-1) ?? '';
}

function isAnnotated(node: SyntaxNode, pattern: RegExp): boolean {
  return annotationsOn(node).some((one) => pattern.test(nameOf(one)));
}

/** In every style that `@Accessors` or a `lombok.config` can ask for, including a prefix such as `m` dropped. */
function accessorsOf(field: string): string[] {
  return [...new Set([field, field.replace(/^(_|(is|[a-z])(?=[A-Z]))/, '')])].flatMap((name) => {
    const [first, rest] = [name.charAt(0), name.slice(1)];
    const verbs = ['get', 'is', 'set', 'with'].map((verb) => verb + first.toUpperCase() + rest);
    return [first.toLowerCase() + rest, ...verbs];
  });
}

/** The methods that Lombok writes for a field: its accessors, and the method of its name on a builder. */
export function listAccessors(declaration: SyntaxNode, field: string): string[] {
  const type =
    declaration.parent?.type === 'enum_body_declarations'
      ? declaration.parent.parent?.parent
      : declaration.parent?.parent;
  if (!type || !type.source.includes('lombok')) return [];
  if (isAnnotated(type, ACCESSORS) || isAnnotated(declaration, ACCESSORS)) return accessorsOf(field);
  return isAnnotated(type, BUILDERS) ? [field] : [];
}

/** What else Lombok adds to a type when it is compiled. */
export function generatedFor(type: SyntaxNode, members: SyntaxNode[]): Generated {
  const names: string[] = [];
  if (!type.source.includes('lombok')) return { names, constructors: false, open: false };
  const typeName = type.get('name')?.text ?? '';
  const hasBuilder = (node: SyntaxNode | undefined): boolean =>
    !!node && [node, ...(node.get('body')?.children ?? [])].some((one) => isAnnotated(one, BUILDERS));

  if (hasBuilder(type)) names.push('builder', 'toBuilder', 'Builder', `${typeName}Builder`);
  if (isAnnotated(type, LOGGERS)) names.push('log', 'logger', 'LOG', 'LOGGER');
  if (isAnnotated(type, /^FieldNameConstants$/)) names.push('Fields');
  if (isAnnotated(type, /^(Data|EqualsAndHashCode)$/)) names.push('canEqual');
  for (const { text } of [type, ...members].flatMap(annotationsOn)) {
    const chosen = text.matchAll(
      /\b(?:static(?:Name|Constructor)|builder(?:Method|Class)Name)\s*=\s*"(\w+)"/g,
    );
    names.push(...chosen.map(([, name = '']) => name));
  }

  // A builder that is written by hand only in part is completed by the annotation on the type around it.
  const isBuilder = typeName.includes('Builder') && hasBuilder(type.parent?.parent);
  return {
    names,
    constructors: isBuilder || isAnnotated(type, CONSTRUCTORS),
    open: isBuilder || members.some((member) => isAnnotated(member, /^Delegate$/)),
  };
}
