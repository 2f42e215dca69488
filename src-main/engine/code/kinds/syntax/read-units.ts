import { hash } from 'node:crypto';
import { LineTable } from '../../languages/source-text.ts';
import type { Dialect } from './dialects.ts';
import {
  assignedNames,
  bindingsOf,
  declaredNames,
  localNames,
  namesAmong,
  namesBoundBy,
  quotedNames,
} from './names.ts';
import { followsCode, NormalForm } from './normal-form.ts';
import { descendants, fieldOf, isComment, setOf, textOf, type Node } from './tree.ts';
import type { Binding, FileUnits, Unit } from './unit.ts';

const DECORATORS = setOf('decorator attribute_item annotation marker_annotation attribute_list');
const RUNNING = setOf(
  'call call_expression new_expression await await_expression class_static_block macro_invocation computed_property_name assignment_expression augmented_assignment_expression update_expression named_expression yield jsx_element jsx_self_closing_element list_comprehension set_comprehension dictionary_comprehension generator_expression for_statement with_statement import_statement import_from_statement <-',
);
const VALUE_FIELDS = setOf('value right');
const SUPERTYPES = setOf('superclasses class_heritage');
const VISIBILITY = /^(\(export_statement|export export)$/;
/** Comments that decide whether, or how, a whole file is compiled. */
const FILE_DIRECTIVE = /go:build.*|\+build.*|@jsx.*|@flow/g;
/** Every file is read as UTF-8, so a coding line that says so changes nothing. */
const OTHER_CODING = /^(?:.*\n)?[ \t]*#.*coding[:=]\s*(?!utf-?8)([\w.-]+)/i;
const DYNAMIC = /(?<!\.)\b(globals|eval|exec)\(|(?<!\.)\b(vars|locals|dir)\(\)|\bsys\.modules\b/;

const digest = (pieces: readonly string[]): string => hash('sha1', JSON.stringify(pieces), 'base64');

/** The definition inside `export`, decorators and Python's expression statements. */
function unwrap(node: Node): Node {
  const only =
    node.type === 'expression_statement' && node.children.length === 1 ? node.children[0] : undefined;
  const inner = /^(export_statement|decorated_definition)$/.test(node.type)
    ? (fieldOf(node, 'declaration') ?? fieldOf(node, 'definition'))
    : only;
  return inner ?? node;
}

const isDotted = ({ text }: Binding): boolean => /^import \w+( \. \w+)*$/.test(text);

const isParameterName = (node: Node): boolean =>
  node.parent?.type === 'parameters' ||
  (/_parameter$/.test(node.parent?.type ?? '') && node.parent?.children[0] === node);

const bodyOf = (node: Node): Node | undefined =>
  fieldOf(node, 'body') ?? node.children.find(({ type }) => /^(class|function)_body$/.test(type));

/** Divides a file that parsed without errors into its units. */
class UnitReader {
  readonly #source: string;
  readonly #dialect: Dialect;
  readonly #family: string;
  readonly #form: NormalForm;
  readonly #lines: LineTable;
  readonly #root: Node;
  readonly #commentsAbove = new Map<number, number>();
  readonly #statements: Node[] = [];

  constructor(root: Node, source: string, dialect: Dialect, family: string) {
    [this.#root, this.#source, this.#dialect, this.#family] = [root, source, dialect, family];
    this.#form = new NormalForm(root, source, dialect, family);
    this.#lines = new LineTable(source);
    for (const { node } of this.#form.comments) {
      if (followsCode(source, node)) continue;
      const first = this.#lineAt(node.start);
      this.#commentsAbove.set(this.#lineAt(node.end - 1) + 1, this.#commentsAbove.get(first) ?? first);
    }
  }

  read(): FileUnits {
    const { pieces, comments } = this.#form;
    const units = this.#unitsIn(this.#root);
    const isModule = this.#root.children.some(({ type }) => /^(im|ex)port_statement$/.test(type));
    const declared = Map.groupBy(
      // `import a.b` and `import a.c` both bind `a`, to the same package.
      [
        ...new Set(units.flatMap(({ bindings }) => bindings.filter(isDotted).map(({ name }) => name ?? ''))),
        ...units.filter(({ bindings }) => !bindings.some(isDotted)).flatMap(({ declares }) => declares),
      ],
      (name) => name,
    );
    const covered = Math.max(0, ...this.#root.children.slice(-1).map((last) => this.#form.extentOf(last).to));
    return {
      units,
      comments: digest(comments.map(({ text, place }) => `${place} ${text}`)),
      settings: digest([
        ...units.filter(({ role }) => role === 'setting').map(({ code }) => code),
        ...comments.flatMap(({ text }) => text.match(FILE_DIRECTIVE) ?? []),
        OTHER_CODING.exec(this.#source)?.[1] ?? '',
        ...pieces.slice(covered),
        `${this.#family === 'script' && isModule} ${this.#family === 'go' && this.#dialect.commentsAreCode?.test(this.#source)}`,
      ]),
      rebound: [
        ...namesBoundBy(this.#source, this.#root, this.#statements, this.#dialect),
        ...assignedNames(this.#source, this.#root).filter((name) => declared.has(name)),
        ...declared.entries().flatMap(([name, { length }]) => (length > 1 ? [name] : [])),
      ],
      isDynamic: DYNAMIC.test(this.#source),
    };
  }

  #lineAt(offset: number): number {
    return this.#lines.position(offset).line;
  }

  /** The children of a list, each with the directives and attributes that belong to it. */
  #groupChildren(list: Node): Node[][] {
    const groups: Node[][] = [];
    for (const node of list.children) {
      const { from, to } = this.#form.extentOf(node);
      if (from === to || (list.parent && /^[{}]$/.test(node.type))) continue;
      const group = groups.at(-1) ?? [];
      const last = group.at(-1);
      const isJustBelow = last && this.#lineAt(node.start) <= this.#lineAt(last.end - 1) + 1;
      const isPrefix =
        last &&
        (DECORATORS.has(last.type) || (isJustBelow && isComment(last) && !followsCode(this.#source, last)));
      const isSuffix = last && isComment(node) && followsCode(this.#source, node);
      if (isPrefix || isSuffix) group.push(node);
      else groups.push([node]);
    }
    return groups;
  }

  #unitsIn(list: Node): Unit[] {
    return this.#groupChildren(list).map((group) => this.#unitOf(group, list === this.#root));
  }

  #roleOf(main: Node | undefined, declares: string[], isTop: boolean): Unit['role'] {
    if (!main) return 'directive';
    const { functions, definitions, imports, settings } = this.#dialect;
    const { type } = unwrap(main);
    const isScript = this.#family === 'script';
    if (isTop && (settings?.has(type) || (isScript && type === 'string'))) return 'setting';
    if (isTop && (imports?.has(type) || (type === 'export_statement' && fieldOf(main, 'source'))))
      return 'import';
    if (
      isTop &&
      this.#family === 'python' &&
      type === 'string' &&
      main === this.#root.children.find((node) => !isComment(node))
    )
      return 'docstring';
    const isDefinition = functions?.has(type) || (isTop && definitions?.has(type));
    const isGoInit = this.#family === 'go' && declares.includes('init');
    return isDefinition && !isGoInit && (declares.length > 0 || type === 'impl_item')
      ? 'definition'
      : 'statement';
  }

  #unitOf(group: Node[], isTop: boolean): Unit {
    const [source, dialect, form] = [this.#source, this.#dialect, this.#form];
    const [first, last] = [group[0], group.at(-1)] as [Node, Node];
    const main = group.findLast((node) => !isComment(node));
    const inner = unwrap(main ?? first);
    const [{ from }, { to, end }] = [form.extentOf(first), form.extentOf(last)];
    const pieces = form.pieces.slice(from, to);
    const text = source.slice(first.start, end);
    const declared = declaredNames(source, inner);
    const role = this.#roleOf(main, declared, isTop);
    if (isTop && role === 'statement' && main) this.#statements.push(main);
    const bindings = role === 'import' && main ? bindingsOf(source, main, this.#family) : [];

    const all = group.flatMap((node) => descendants(node));
    const isDeferred = (node: Node): boolean =>
      node.parent !== undefined &&
      dialect.functions?.has(node.parent.type) === true &&
      // Python alone evaluates a function's defaults and annotations where it is defined.
      (node === bodyOf(node.parent) || (this.#family !== 'python' && node.field === 'parameters'));
    const isPlain = (node: Node): boolean =>
      DECORATORS.has(node.type) && dialect.plainDecorator?.test(textOf(source, node)) === true;
    const early = group
      .flatMap((node) => descendants(node, (one) => !isDeferred(one) && !isPlain(one)))
      .filter((node) => !isDeferred(node));
    const isEarly = new Set(early);
    const earlyNames = namesAmong(source, [
      ...early.filter((node) => !isParameterName(node)),
      ...early.filter(isPlain).flatMap((node) => descendants(node)),
    ]);
    // A parameter's type is looked up outside the function.
    const outside = new Set([
      ...earlyNames,
      ...namesAmong(
        source,
        all.filter(({ type }) => type === 'type_identifier'),
      ),
    ]);
    const locals = new Set(
      /^(python|script)$/.test(this.#family) ? localNames(source, inner, dialect) : [],
    ).difference(outside);
    const line = this.#lineAt(first.start);
    const endLine = this.#lineAt(Math.max(first.start, end - 1));
    const hoisted = dialect.hoisted?.has(inner.type) ?? false;
    const body = dialect.containers?.has(inner.type) ? bodyOf(inner) : undefined;
    return {
      role,
      label: declared.join(', ') || (textOf(source, inner).split(/\s*[{\n]/, 1)[0] ?? ''),
      line,
      endLine,
      commentLine: this.#commentsAbove.get(line) ?? line,
      code: digest(pieces),
      portableCode: digest(this.#withoutVisibility(pieces, from, main)),
      comments: digest(
        all
          .filter((node) => isComment(node) && node.start < end)
          .map((node) => textOf(source, node).replace(/\s+/g, ' ')),
      ),
      declares:
        role === 'import'
          ? main?.type === 'export_statement'
            ? []
            : bindings.flatMap(({ name }) => name ?? [])
          : declared,
      names:
        role === 'import'
          ? []
          : [
              ...namesAmong(source, all).filter((name) => !locals.has(name)),
              ...quotedNames(text, this.#family),
            ],
      earlyNames: role === 'import' || this.#family === 'rust' ? [] : earlyNames,
      runs:
        role === 'statement' ||
        (role === 'definition' &&
          early.some((node) => RUNNING.has(node.type) || (DECORATORS.has(node.type) && !isPlain(node)))),
      readsState:
        this.#family !== 'rust' &&
        // Go's variables can be named anywhere, but take their values in order.
        (!hoisted || inner.type === 'var_declaration') &&
        early.some(
          (node) =>
            VALUE_FIELDS.has(node.field ?? '') &&
            node.parent?.type !== 'subscript' &&
            namesAmong(
              source,
              descendants(node, (one) => isEarly.has(one)),
            ).length > 0,
        ),
      derives: inner.children.some(({ type, field }) => SUPERTYPES.has(field ?? type)),
      hoisted,
      tiedToFile: dialect.tiedToFile?.test(text) ?? true,
      bindings,
      ...(body && { body: this.#readBody(body, from, to) }),
    };
  }

  #withoutVisibility(pieces: string[], from: number, main: Node | undefined): string[] {
    if (main?.type === 'export_statement') {
      const closing = this.#form.extentOf(main).to - from - 1;
      return pieces.filter((piece, index) => index !== closing && !VISIBILITY.test(piece));
    }
    const modifier = main?.children.find(({ type }) => type === 'visibility_modifier');
    if (!modifier) return pieces;
    const extent = this.#form.extentOf(modifier);
    return pieces.toSpliced(extent.from - from, extent.to - extent.from);
  }

  #readBody(body: Node, from: number, to: number): Unit['body'] {
    const { pieces } = this.#form;
    const inner = this.#form.extentOf(body);
    return {
      frame: digest([...pieces.slice(from, inner.from), ...pieces.slice(inner.to, to)]),
      members: this.#unitsIn(body),
    };
  }
}

export function readUnits(root: Node, source: string, dialect: Dialect, family: string): FileUnits {
  return new UnitReader(root, source, dialect, family).read();
}
