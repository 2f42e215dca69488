import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { expect, test } from 'vitest';
import { problemOf } from '#contract/errors.ts';
import { parseFrontMatter } from '../../../src-main/engine/config/markdown.ts';
import { ruleSchema } from '../../../src-main/engine/config/schemas.ts';
import { problemFrom } from '../../support/app.ts';
import { configFile, configOf } from '../../support/gates.ts';

const RULE = '.framework/rules/money.md';
const rule = (front: string) => `---\n${front}\n---\n\nUse cents.\n`;
const rules = {
  [RULE]: rule('name: Money in cents\npaths: "*.ts"\nmarker: <!-- money -->'),
  '.framework/rules/README.md': 'About our rules.',
  '.framework/rules/off.md': rule('name: Off\npaths: [src]\nenabled: no'),
  '.erk/reviews/py.md': rule(
    'name: Python\npaths:\n  - "**/*.py"\nmarker: py\nmodel: m\ntimeout_minutes: 30',
  ),
};

test('rules apply to the changed files that they match', async () => {
  const config = await configOf(rules, { 'src/a.ts': 'a', 'b.py': 'b', 'c.md': 'c' });
  expect(config.rules).toMatchObject([
    { id: 'money', marker: '<!-- money -->', model: null, body: 'Use cents.', files: ['src/a.ts'] },
    { id: 'py', marker: '<!-- py -->', model: 'm', files: ['b.py'] },
  ]);
});

test('a branch escapes a rule neither by deleting it nor by an odd file name', async () => {
  const config = await configOf(rules, { [RULE]: null, 'new\nline/.a.ts': 'a' });
  expect(config.rules).toMatchObject([{ id: 'money', files: ['new\nline/.a.ts'] }]);
});

test('rules are picked by name or id, and a misspelt one gets a suggestion', async () => {
  const { rules: picked } = await configOf(rules, undefined, { rules: ['money in cents', 'money', 'off'] });
  expect(picked.map(({ id }) => id)).toEqual(['money', 'off']);
  expect(await problemFrom(configOf(rules, undefined, { rules: ['mony'] }))).toMatchObject({
    code: 'RULE_NOT_FOUND',
    message: 'There is no rule named "mony". Did you mean "money"?',
  });
});

test.each([
  [`\n\n${rule('name: A\npath: a')}`, ':5: Unknown key "path". Did you mean "paths"?'],
  [rule('paths: a'), '"name" is missing'],
  [rule('name: A\npaths: a\nmarker: "<!-- a --><img src=x>"'), ':4: "marker" must be one HTML comment'],
  [rule('name: A\npaths: a\nbaseUrl: x'), ':4: "baseUrl" cannot be set in a repository'],
  ['---\nname: A\n', ':1: The front matter has no closing'],
  ['Use cents.', ':1: The file must start with front matter'],
  ['---\nname: A\npaths: a\n---\n', 'has no instructions'],
])('faulty rule %# is reported with its place', async (text, message) => {
  const problem = await problemFrom(configOf({ [RULE]: text }));
  expect(problem.paths).toEqual([RULE]);
  expect(problem.message).toContain(message);
});

test('front matter gives back what was written, and anything else is a configuration error', async () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim() === text);
  const written = fc.property(name, fc.string(), fc.nat(3), (title, body, blanks) => {
    const text = `${'\n'.repeat(blanks)}---\n${stringify({ name: title, paths: 'a' })}---\n${body}\n---\nend`;
    expect(parseFrontMatter(ruleSchema, RULE, text)).toMatchObject({
      value: { name: title },
      body: `${body}\n---\nend`.trim(),
    });
  });
  const pieces = fc.constantFrom(
    '\n',
    '---',
    'name: ',
    'paths: ',
    '- ',
    '[',
    '"',
    '*a',
    '&a ',
    '!',
    '? ',
    '<<: ',
    'x',
    '\t',
  );
  const garbage = fc.property(fc.array(pieces), (parts) => {
    try {
      parseFrontMatter(ruleSchema, RULE, `---\n${parts.join('')}\n---\nbody`);
    } catch (error) {
      expect(problemOf(error).code).toBe('CONFIG_INVALID');
    }
  });
  await fc.assert(written, { seed: 1 });
  await fc.assert(garbage, { seed: 1, numRuns: 500 });
});

test('each list item of a checklist is a criterion', async () => {
  const api =
    '# API\n\n- [ ] Routes are\n  versioned.\n* Errors have:\n  - a code\n\n```\n- not this\n```\n\n1. Numbered.\n';
  const { checklists } = await configOf({
    ...configFile({ checklists: [] }),
    '.framework/checklists/API.MD': api,
  });
  expect(checklists).toMatchObject([{ id: 'api', name: 'API' }]);
  expect(checklists[0]?.criteria).toEqual([
    { id: 'api-1', text: 'Routes are versioned.' },
    { id: 'api-2', text: 'Errors have: - a code' },
    { id: 'api-3', text: 'Numbered.' },
  ]);
});

test("a repository's checklist replaces or turns off the built-in one, and may be kept to paths", async () => {
  const { checklists } = await configOf({
    '.framework/checklists/security.md': '- Tenants are apart.',
    '.framework/checklists/style.md': '---\nenabled: false\n---',
    '.framework/checklists/sql.md': '---\npaths: "*.sql"\n---\n- Reversible.',
  });
  expect(checklists.map(({ id, criteria }) => [id, criteria.length])).toEqual([
    ['security', 1],
    ['performance', 5],
  ]);
});

test('a rule or checklist that can never apply is mentioned', async () => {
  const { notes, rules: chosen } = await configOf({
    '.framework/rules/curly.md': rule('name: Curly\npaths: [“*.ts”]'),
    '.framework/rules/typo.md': rule('name: Typo\npaths: scr/**'),
    '.framework/rules/off.md': rule('name: Off\npaths: scr/**\nenabled: false'),
    '.framework/checklists/data.md': '---\npaths: "*.TS"\n---\n- It is reversible.\n',
  });
  expect(chosen).toMatchObject([{ id: 'curly', files: ['a.ts'] }]);
  expect(notes).toEqual([
    '.framework/rules/curly.md has curly quotes in "paths". They were read as plain ones.',
    '.framework/rules/typo.md never applies: no file matches its "paths", scr/**.',
    '.framework/checklists/data.md never applies: no file matches its "paths", *.TS.',
  ]);
});

test('a file that has no effect because of its name is mentioned', async () => {
  const misplaced = [
    '.erk/reviews/old/py.md',
    '.framework.yml',
    '.framework/checklists/data.txt',
    '.framework/config.yaml.txt',
    '.framework/modes/strict.yaml.txt',
    '.framework/rule/money.md',
    '.framework/rules/money.mdc',
  ];
  const harmless = ['.framework/rules/.gitkeep', '.framework/rules/README.txt', '.framework/scripts/test.sh'];
  const { notes } = await configOf(
    Object.fromEntries([...misplaced, ...harmless].map((path) => [path, 'a'])),
  );
  expect(notes.map((note) => note.split(' has no effect. ')[0])).toEqual(misplaced);
  expect(notes.at(-1)).toContain('A rule is a .md file in .framework/rules/.');
});
