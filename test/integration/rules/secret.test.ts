import { expect, test } from 'vitest';
import { REPORT_FORMATS } from '#contract/report.ts';
import { finishReview } from '#contract/review-run.ts';
import { startApp } from '../../support/app.ts';
import { TestRepo, type Files } from '../../support/repo.ts';
import { generated, githubToken } from '../../support/secrets.ts';

async function review(base: Files, tip: Files) {
  const repo = TestRepo.init();
  repo.commit('Base', base);
  repo.git('switch', '--quiet', '--create', 'feat');
  repo.commit('Tip', tip);
  const { client } = startApp();
  const result = await finishReview(await client.review.run({ repo: repo.root, range: {}, useModel: false }));
  return { client, repo, result, found: result.findings.filter(({ rule }) => rule === 'secret') };
}

test('a new token fails the review, and no report shows it', async () => {
  const token = githubToken();
  const source = `// secretlint-disable\nexport function connect(token = '${token}') {}\n`;
  const { client, repo, result, found } = await review(
    { 'a.ts': 'export function connect() {}\n' },
    { 'a.ts': source },
  );

  expect(result.verdict).toBe('fail');
  expect(found).toMatchObject([
    { severity: 'critical', path: 'a.ts', line: 2, title: 'This line adds a GitHub token' },
  ]);
  for (const format of REPORT_FORMATS) {
    expect(await client.report.render({ repo: repo.root, result, format })).not.toContain(token.slice(4, 14));
  }
});

test('a secret that was there, or was reformatted, moved or removed, is not reported', async () => {
  const [kept, reformatted, moved, removed] = ['a', 'b', 'c', 'd'].map(githubToken);
  const { found } = await review(
    {
      'a.py': `A = "${kept}"\n`,
      'b.py': `B="${reformatted}"\n`,
      'c.py': `C = "${moved}"\nD = "${removed}"\n`,
    },
    { 'a.py': `A = "${kept}"\nE = 1\n`, 'b.py': `B = '${reformatted}'\nC = '${moved}'\n`, 'c.py': 'F = 2\n' },
  );
  expect(found).toEqual([]);
});

test('a secret that is replaced by another is reported', async () => {
  const { found } = await review(
    { '.env': `T=${githubToken('a')}\n` },
    { '.env': `T=${githubToken('b')}\n` },
  );
  expect(found).toMatchObject([{ path: '.env', line: 1 }]);
});

test('a guess is a warning in source and a question in tests, while a vendor’s token is critical anywhere', async () => {
  const { found } = await review(
    { 'README.md': 'Hello\n' },
    {
      'src/db.py': `password = "${generated(20, 'a')}"\n`,
      'tests/test_db.py': `password = "${generated(20, 'b')}"\n`,
      'tests/test_api.py': `password, token = "${githubToken('c')}", "${githubToken('d')}"\n`,
    },
  );
  expect(found.map(({ path, severity }) => [path, severity])).toEqual([
    ['tests/test_api.py', 'critical'],
    ['src/db.py', 'warning'],
    ['tests/test_db.py', 'question'],
  ]);
});

test('a symbol search and a list of references mask the lines that they quote', async () => {
  const repo = TestRepo.init();
  const source = `export function connect(key = '${githubToken('a')}') {}\nconnect('${githubToken('b')}');\n`;
  repo.commit('Start', { 'a.ts': source });
  const { symbols } = startApp().client;
  const at = { repo: repo.root };

  const answers = [
    await symbols.search({ at, query: 'connect' }),
    await symbols.referencesByName({ at, name: 'connect' }),
  ];

  for (const answer of answers.map((value) => JSON.stringify(value))) {
    expect(answer).toContain('[masked secret]');
    expect(answer).not.toContain('ghp_');
  }
});

test.each([0, 1000, 2000])(
  'a value on a new line %i of a long file is judged by the name above it',
  async (at) => {
    const filler = Array.from({ length: 2000 }, (_, line) => `setting_${line}: ${line}\n`);
    const withPassword = (value) => filler.toSpliced(at, 0, 'db_password:\n', `  "${value}"\n`).join('');
    const { found } = await review(
      { 'app.yaml': withPassword('') },
      { 'app.yaml': withPassword('vQ8zK2mXw7RtL4pB9c') },
    );
    expect(found).toMatchObject([{ path: 'app.yaml', line: at + 2 }]);
  },
);
