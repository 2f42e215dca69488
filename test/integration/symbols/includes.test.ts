import { expect, test } from 'vitest';
import { analyse } from '../../support/symbols.ts';

/** The findings in a file that includes `store.h`, when that header alone changes. */
async function afterHeaderChange(
  before: string,
  after: string | null,
  code: string,
  path = 'main.c',
  more = {},
) {
  const { findings } = await analyse(
    {
      'inc/store.h': `${before}\n`,
      [path]: `#include "store.h"\n${code}\n`,
      'other.c': 'struct other { int size; };\nstatic int save(int a) { return a; }\n',
      ...more,
    },
    { 'inc/store.h': after === null ? null : `${after}\n` },
  );
  const found = [...(await findings('broken-reference')), ...(await findings('unresolved-reference'))];
  return found.map(({ severity, line, title }) => `${severity} ${line} ${title}`);
}

test.each([
  [
    'a struct',
    'struct s { int size, n; };',
    'struct s { int n; };',
    'int f(struct s *p) { return p->size; }',
  ],
  [
    'a typedef',
    'typedef struct s t; struct s { int size; };',
    'typedef struct s t; struct s { int n; };',
    'int f(t *p) { return p[1].size; }',
  ],
  [
    'a macro',
    '#define FIELDS int size;\nstruct s {\nFIELDS\n};',
    '#define FIELDS int n;\nstruct s {\nFIELDS\n};',
    'int f(struct s *p) { return p->size; }',
  ],
  [
    'a field’s struct',
    'struct s { int size; }; struct o { struct s in; };',
    'struct s { int n; }; struct o { struct s in; };',
    'int f(struct o *p) { return p->in.size; }',
  ],
])('finds a field removed from %s, though another struct has its name', async (_, before, after, code) => {
  expect(await afterHeaderChange(before, after, code)).toEqual([
    expect.stringMatching(/^critical 2 `s.size` was/),
  ]);
});

test.each([
  ['a macro now declares it', '#define FIELDS int size;\nstruct s {\nFIELDS\n};'],
  ['a macro stands for it', 'struct s { int n; };\n#define size n'],
  ['another platform has it', '#ifdef A\nstruct s { int n; };\n#else\nstruct s { int size; };\n#endif'],
])('stays silent on a field when %s', async (_, after) => {
  expect(
    await afterHeaderChange('struct s { int size; };', after, 'int f(struct s *p) { return p->size; }'),
  ).toEqual([]);
});

test.each([
  ['int put(int a, int b);', 'critical 2 `put` takes another number of parameters than its prototype'],
  ['int put(long a);', 'question 2 `put` has other parameter types than its prototype'],
  ['void put(int a);', 'question 2 `put` returns another type than its prototype'],
  ['static inline int put(int a) { return 1; }', 'question 2 `put` is defined both here and in a header'],
  ['MY_FUNC int put(const int renamed);', undefined],
  ['#if A\nint put(int a, int b);\n#else\nint put(int);\n#endif', undefined],
])('compares a definition with the prototype %s', async (after, finding) => {
  expect(await afterHeaderChange('int put(int a);', after, 'int put(int a) { return a; }')).toEqual(
    finding ? [finding] : [],
  );
});

test('in C++, compares a method with its declaration, and allows a new overload or a move to a base class', async () => {
  const check = (after: string) =>
    afterHeaderChange(
      'struct S { void put(int a); int size; };',
      after,
      'void S::put(int a) { this->size = a; }',
      'main.cc',
    );
  expect(await check('struct S { void put(int a, int b); int size; };')).toEqual([
    'question 2 `S.put` takes another number of parameters than its prototype',
  ]);
  expect(await check('struct B { int size; };\nstruct S : B { void put(int a); void put(); };')).toEqual([]);
  expect(await check('struct S { void put(int a); };')).toEqual([
    'question 2 `S.size` was removed, but is still used here',
  ]);
});

test('asks about a name that the includes no longer declare, a stale pointer and a deleted header', async () => {
  const call = 'int f(struct a *item) { return save(item); }';
  const more = { 'inc/save.h': 'int save(struct a *one);\n' };
  expect(await afterHeaderChange('#include "save.h"', '', call, 'main.c', more)).toEqual([
    'question 2 `save` can no longer be reached from here',
  ]);
  expect(await afterHeaderChange('int save(struct a *one);', 'int save(struct b *one);', call)).toEqual([
    'question 2 This call no longer fits `save`',
  ]);
  expect(await afterHeaderChange('int n;', null, '')).toEqual([
    'question 1 `store.h` was removed, but is still used here',
  ]);
});

test('asks about a field that new code makes up', async () => {
  const { findings } = await analyse(
    { 's.h': 'struct s { int size; };\n' },
    {
      'a.c':
        '#include "s.h"\nint f(struct s *p, struct stat *q) { return p->size + p->length + q->st_size; }\n',
    },
  );
  expect(await findings('unresolved-reference')).toMatchObject([
    { severity: 'question', title: '`s` has no `length`' },
  ]);
});

test('asks about a callback that no longer fits its field, and a macro that now takes arguments', async () => {
  const ops = (parameters: string) => `struct ops { int (*open)(${parameters}); };`;
  const table = 'static int open_file(int fd) { return fd; }\nstruct ops files = { .open = open_file };';
  expect(await afterHeaderChange(ops('int fd'), ops('int fd, int flags'), table)).toEqual([
    'question 3 `open_file` no longer fits the function pointer that it is assigned to',
  ]);
  expect(await afterHeaderChange(ops('int fd'), ops('int handle'), table)).toEqual([]);
  expect(await afterHeaderChange('#define INIT 0', '#define INIT(n) n', 'int a = INIT;')).toEqual([
    'question 2 This call no longer fits `INIT`',
  ]);
});

test('a function that the parser loses after an #if is not taken for removed', async () => {
  const source = (initialisers: string) =>
    `namespace {\nclass Limiter {\n public:\n  Limiter(int most)\n      :\n${initialisers}        left_(most) {\n    check(most);\n  }\n};\n` +
    'bool LockFile(int fd) { return fd; }\nclass Env {\n  void Run() { LockFile(1); }\n};\n}\n';
  const { broken } = await analyse(
    { 'a.cc': source('') },
    { 'a.cc': source('#if A\n        most_(most),\n#endif\n') },
  );
  expect(await broken()).toEqual([]);
});

test('asks about a variable whose declaration changed type, and a removed macro that stood for a type', async () => {
  expect(
    await afterHeaderChange('extern int table[];', 'extern const int table[];', 'int table[] = { 1 };'),
  ).toEqual(['question 2 `table` has another type than its declaration']);
  expect(await afterHeaderChange('#define word long', 'int n;', 'word count;')).toEqual([
    'question 2 `word` was removed, but is still used here',
  ]);
});
