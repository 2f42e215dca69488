import { expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';

test('a renamed parameter is a risk only where a caller names it, or more changed', async () => {
  const python = (name: string, more = '') =>
    `def total(${name}):\n    return sum(${name}, start=0)${more}\n`;
  const script = (name: string, result: string) =>
    `export function total(${name}: number) {\n  return ${result};\n}\n`;
  const cases = {
    'plain.py': [python('items'), python('prices'), 'total([])'],
    'named.py': [python('items'), python('prices'), 'total(items=[])'],
    'edited.py': [python('items'), python('prices', ' + 1'), 'total([])'],
    'member.ts': [script('n', '`${n}` + a.n'), script('count', '`${count}` + a.n'), 'total(1)'],
    'shorthand.ts': [script('n', '{ n }'), script('count', '{ count }'), 'total(1)'],
    'captured.ts': [script('n', 'n + count'), script('count', 'count + count'), 'total(1)'],
  };
  const side = (at: number) =>
    Object.fromEntries(Object.entries(cases).map(([path, texts]) => [path, texts[at]]));
  const callers = Object.entries(cases).map(([path, [, , call]]) => {
    const stem = path.slice(0, -3);
    return [
      `use_${path}`,
      `${path.endsWith('.py') ? `from ${stem} import total` : `import { total } from './${stem}';`}\n${call}\n`,
    ];
  });
  const { client, openChange } = startApp();
  const { id } = await openChange(
    repoWith({ base: { ...side(0), ...Object.fromEntries(callers) }, tip: side(1) }),
  );
  const { risks } = await client.overview.analyse({ changeId: id });
  expect(risks.map(({ path }) => path).sort()).toEqual([
    'captured.ts',
    'edited.py',
    'named.py',
    'shorthand.ts',
  ]);
});
