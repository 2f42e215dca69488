import { chmodSync, symlinkSync } from 'node:fs';
import { TestRepo } from '../support/repo.ts';
import { fileOf, goToFile, lineOf } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { startReview } from './pages.ts';

/** A GIF of one colour that claims this size. */
function gif(width: number, height: number) {
  const image = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
  image.writeUInt16LE(width, 6);
  image.writeUInt16LE(height, 8);
  return image;
}

function repoOfEveryKind() {
  const repo = TestRepo.init();
  const linkSubmodule = (digit: string) => {
    repo.git('update-index', '--add', '--cacheinfo', `160000,${digit.repeat(40)},module`);
    repo.git('commit', '--quiet', '--amend', '--no-edit');
  };
  symlinkSync('old-target', repo.path('link'));
  repo.commit('Start', {
    'same.py': 'def same():\n    pass\n',
    'deleted.txt': 'this one goes\n',
    'before.txt': 'one\ntwo\nthree\nfour\nfive\n',
    'run.sh': 'echo run\n',
    'crlf.txt': 'a\r\nb\r\n',
    'endings.txt': 'c\nd\n',
    'lone-cr.txt': 'e\nf\n',
    'unfinished.txt': 'g\n',
    'marked.txt': 'h\n',
    'latin.txt': Buffer.from('caf\xe9\n', 'latin1'),
    retyped: 'was text\n',
    'data.bin': Buffer.alloc(10),
    'picture.gif': gif(30, 20),
  });
  linkSubmodule('1');

  repo.git('checkout', '--quiet', '-b', 'feat');
  repo.write({ link: null, retyped: null });
  symlinkSync('new-target', repo.path('link'));
  symlinkSync('elsewhere', repo.path('retyped'));
  chmodSync(repo.path('run.sh'), 0o755);
  repo.commit('Change', {
    'added.html': '<img src=x onerror="document.title=1">\n',
    'empty.txt': '',
    'deleted.txt': null,
    'before.txt': null,
    'after.txt': 'one\ntwo\nthree\nfour\nsix\n',
    'crlf.txt': 'a\r\nB\r\n',
    'endings.txt': 'c\r\nd\r\n',
    'lone-cr.txt': 'e\rhidden\u202e\nf\n',
    'unfinished.txt': 'g',
    'marked.txt': '\ufeffh\n',
    'latin.txt': Buffer.from('caf\xe9s\n', 'latin1'),
    'data.bin': Buffer.alloc(2500),
    'picture.gif': gif(60, 40),
    'huge.txt': `${'word '.repeat(200)}\n`.repeat(11_000),
  });
  linkSubmodule('2');
  return repo;
}

interface Shown {
  note?: string;
  removed?: string[];
  added?: string[];
  figures?: RegExp[];
}

const EXPECTED: Record<string, Shown> = {
  'added.html': { added: ['<img src=x onerror="document.title=1">'] },
  'deleted.txt': { removed: ['this one goes'] },
  'after.txt': { note: 'Renamed from before.txt', removed: ['five'], added: ['six'] },
  'run.sh': { note: 'Now executable (100644 → 100755)' },
  'crlf.txt': { removed: ['b'], added: ['B'] },
  'endings.txt': {
    note: 'Only line endings changed, from LF to CRLF',
    removed: ['cLF', 'dLF'],
    added: ['cCRLF', 'dCRLF'],
  },
  'lone-cr.txt': {
    note: '1 invisible character and 1 bidirectional control',
    removed: ['e'],
    added: ['eCRhiddenU+202E'],
  },
  'unfinished.txt': { removed: ['g'], added: ['gNo newline at end of file'] },
  'marked.txt': { note: 'from UTF-8 to UTF-8 with a byte-order mark', removed: ['h'], added: ['h'] },
  'latin.txt': {
    note: 'Not UTF-8: some characters cannot be shown',
    removed: ['caf\ufffd'],
    added: ['caf\ufffds'],
  },
  link: { figures: [/Before.*Symbolic link to\s*old-target/s, /After.*new-target/s] },
  retyped: { note: 'Was a file, now a symbolic link', removed: ['was text'], figures: [/After.*elsewhere/s] },
  module: { figures: [/Before.*Submodule at commit\s*1{40}/s, /After.*2{40}/s] },
  'data.bin': { figures: [/Before\s*10 bytes\s*Binary file/, /After\s*2.5 kB\s*Binary file/] },
  'picture.gif': { figures: [/Before\s*30 × 20/, /After\s*60 × 40/] },
  'huge.txt': { figures: [/Added\s*11.0 MB\s*Too large to show/] },
  'same.py': { note: 'Not in this change' },
};

test('every kind of file shows what happened to it', async ({ page, serve }) => {
  await serve({ path: repoOfEveryKind().root });
  await startReview(page, { mode: 'Read-only' });
  const file = fileOf(page);

  for (const [path, { note, removed = [], added = [], figures = [] }] of Object.entries(EXPECTED)) {
    await test.step(path, async () => {
      await goToFile(page, path);
      if (note) await expect(file.getByRole('note')).toContainText(note);
      else await expect(file.getByRole('note')).toHaveCount(0);
      await expect(file.getByRole('deletion')).toHaveText(removed);
      await expect(file.getByRole('insertion')).toHaveText(added);
      await expect(file.getByRole('figure')).toHaveText(figures);
    });
  }
  await expect(lineOf(page, 'tip', 1)).toHaveText('def same():');

  await goToFile(page, 'empty.txt');
  await expect(file).toContainText('This file is empty');
});
