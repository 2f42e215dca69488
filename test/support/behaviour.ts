import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { classify, isQuiet } from './kinds.ts';
import { repoWith } from './repo.ts';

/** A top-level piece of a program. `NUMBER` stands for the sample's number, which keeps samples' names apart. */
interface Block {
  text: string;
  name?: string;
  /** The top-level names that it needs. */
  uses?: string[];
}

export interface Program {
  extension: string;
  comment: string;
  /** `lib` exports `scale`, `log` and `trace`; `other` exports another `scale`. `main` prints what `a` does. */
  fixed: Record<string, string>;
  a: Block[];
  b: Block[];
  importOf(name: string, module: string): string;
  /** What an edit may put anywhere. */
  insertions: string[];
  /** A command that prints a JSON list: for each folder that follows, what its `main` gave or how it failed. */
  runner: [string, ...string[]];
}

type Sample = Record<string, string>;

const textOf = (imports: string[], blocks: Block[]) =>
  `${[imports.join('\n'), ...blocks.map(({ text }) => text)].join('\n\n')}\n`;

function editsOf(program: Program): { original: Sample; edits: fc.Arbitrary<Sample> } {
  const { a, b, importOf, comment, insertions } = program;
  const own = ['scale', 'log'].map((name) => importOf(name, 'lib'));
  const original = { a: textOf(own, a), b: textOf([importOf('trace', 'lib')], b) };
  const lines = original.a.split('\n');
  const line = fc.nat(lines.length - 2);
  const boundaries = [...original.a.matchAll(/\b|(?=\W)/g)].map(({ index }) => index);
  const inA = (text: string | string[]) => ({ ...original, a: [text].flat().join('\n') });

  const insert = fc
    .tuple(fc.constantFrom(...boundaries), fc.constantFrom(' ', '\n', '\n  ', ...insertions))
    .map(([at, text]) => inA(original.a.slice(0, at) + text + original.a.slice(at)));
  const remove = fc
    .constantFrom(...[...original.a.matchAll(/\s+|[,;]/g)])
    .map(({ index, 0: text }) => inA(original.a.slice(0, index) + original.a.slice(index + text.length)));
  const indent = fc
    .tuple(line, fc.constantFrom(-8, -4, -2, 2, 4))
    .map(([at, by]) =>
      inA(lines.with(at, ' '.repeat(Math.max(0, lines[at].search(/\S/) + by)) + lines[at].trimStart())),
    );
  const swap = line.map((at) => inA(lines.toSpliced(at, 2, lines[at + 1], lines[at])));
  const commentOut = line.map((at) => inA(lines.with(at, `${comment} ${lines[at]}`)));
  const annotate = line.map((at) => inA(lines.toSpliced(at, 0, `${comment} A remark.`)));
  const reorder = fc
    .tuple(fc.nat(a.length - 1), fc.nat(a.length - 1))
    .map(([from, to]) => inA(textOf(own, a.toSpliced(from, 1).toSpliced(to, 0, a[from]))));
  const moveAway = fc
    .tuple(
      fc.constantFrom(...a.filter(({ name }) => name)),
      fc.option(fc.nat(b.length), { freq: 2 }),
      fc.constantFrom('lib', 'lib', 'other', null),
    )
    .map(([block, placeInB, from]) => {
      const needs = (block.uses ?? []).flatMap((name) =>
        from ? importOf(name, name === 'scale' ? from : name === 'log' ? 'lib' : 'a') : [],
      );
      const rest = a.filter((other) => other !== block);
      const left = {
        ...original,
        a: textOf([...own, importOf(block.name, placeInB === null ? 'c' : 'b')], rest),
      };
      return placeInB === null
        ? { ...left, c: textOf(needs, [block]) }
        : { ...left, b: textOf([importOf('trace', 'lib'), ...needs], b.toSpliced(placeInB, 0, block)) };
    });
  const edits = [
    insert,
    insert,
    insert,
    remove,
    indent,
    swap,
    commentOut,
    annotate,
    reorder,
    reorder,
    moveAway,
    moveAway,
  ];
  return { original, edits: fc.oneof(...edits) };
}

/** Edits a program at random, runs every version, and checks that none that behaves differently is called harmless. */
export async function checkKindsAgainstRuns(
  program: Program,
  { seed, numRuns }: { seed: number; numRuns: number },
) {
  const { original, edits } = editsOf(program);
  const drawn = await fc.sample(edits, { seed, numRuns, unbiased: true });
  const distinct = new Map([original, ...drawn].map((sample) => [JSON.stringify(sample), sample]));
  const samples = [...distinct.values()];
  const filesOf = (all: Sample[]) =>
    Object.fromEntries(
      all.flatMap((sample, n) =>
        Object.entries({ ...program.fixed, ...sample }).map(([name, text]) => [
          `s${n}/${name}${program.extension}`,
          text.replaceAll('NUMBER', `${n}`),
        ]),
      ),
    );
  const repo = repoWith({ base: filesOf(samples.map(() => original)), tip: filesOf(samples) });
  const files = Object.values(await classify(repo));

  const [command, ...args] = program.runner;
  const run = () =>
    JSON.parse(
      execFileSync(command, [...args, ...samples.map((_, n) => `s${n}`)], {
        cwd: repo.root,
        encoding: 'utf8',
      }),
    );
  const after = run();
  repo.git('checkout', '--quiet', 'main');
  const before = run();
  expect(before.filter((result: string) => result.startsWith('failed'))).toEqual([]);

  const tally = { changesBehaviour: 0, moved: 0, comments: 0, formatting: 0 };
  for (const [n, sample] of samples.entries()) {
    const own = files.filter(({ path }) => path.startsWith(`s${n}/`));
    if (before[n] === after[n]) {
      if (own.length > 0 && own.every(({ kind }) => isQuiet(kind))) tally[own[0].kind] += 1;
      continue;
    }
    tally.changesBehaviour += 1;
    const story = `Seed ${seed}: ${before[n]} became ${after[n]} with\n${sample.a}\nand\n${sample.c ?? sample.b}`;
    // A file may hold nothing but moved code, while the import that loads it is what changes the program.
    expect(
      own.every(({ kind, inReview }) => isQuiet(kind) || isQuiet(inReview)),
      story,
    ).toBe(false);
    expect(
      own.flatMap(({ realHunks }) => realHunks),
      story,
    ).not.toEqual([]);
  }
  return tally;
}
