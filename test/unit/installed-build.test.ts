import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire, stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../support/temp.ts';

test('a process that outlives an upgrade keeps the identity of the code that it runs', () => {
  const root = tempDir('install');
  const [main, chunks] = [join(root, 'out/main'), join(root, 'out/main/chunks')];
  mkdirSync(chunks, { recursive: true });
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(main, 'parser.js'), '');
  writeFileSync(join(chunks, 'rules-old.js'), '');
  const code = stripTypeScriptTypes(readFileSync('src-main/engine/platform/install/index.ts', 'utf8'));
  const start = (name: string) => {
    writeFileSync(join(main, name), code);
    return createRequire(import.meta.url)(join(main, name));
  };

  const before = start('first.js').installedBuild();
  const running = start('second.js');
  renameSync(join(chunks, 'rules-old.js'), join(chunks, 'rules-new.js'));
  expect(running.installedBuild()).toBe(before);
  expect(start('third.js').installedBuild()).not.toBe(before);
});
