import { expect, test } from 'vitest';
import { parseSarif } from '../../../src-main/engine/gates/reports/sarif.ts';
import { configFile, gatesOf } from '../../support/gates.ts';
import { ON_WINDOWS } from '../../support/platform.ts';
import { repoWith, type Files } from '../../support/repo.ts';

/** A small linter: it reports `eval(`, and a `let` that nothing uses, and exits with 1 when it finds either. */
const LINTER = `
const fs = require('node:fs');
const results = fs.readdirSync('src').flatMap((name) => {
  const text = fs.readFileSync('src/' + name, 'utf8');
  return text.split('\\n').flatMap((line, index) => {
    const declared = /^let (\\w+)/.exec(line)?.[1];
    const ruleId = line.includes('eval(') ? 'eval' : declared && text.split(declared).length === 2 && 'unused';
    const uri = require('node:url').pathToFileURL('src/' + name).href;
    const locations = [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: index + 1 } } }];
    const suppressions = line.includes('// allow') ? [{ kind: 'inSource' }] : [];
    return ruleId ? [{ ruleId, message: { text: 'Found ' + ruleId }, locations, suppressions }] : [];
  });
});
const rules = [{ id: 'eval', properties: { 'security-severity': '9.1' } }];
fs.writeFileSync(process.argv[2] ?? 1, JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'x', rules } }, results }] }));
process.exitCode = results.length > 0 ? 1 : 0;`;

async function scanned(command: string, base: Files, tip: Files, config: object = {}) {
  const files = {
    ...configFile({ scanners: [{ name: 'lint', command }], ...config }),
    'lint.js': LINTER,
    ...base,
  };
  return (await gatesOf(repoWith({ base: files, tip }))).scanners[0];
}

test.each(['echo "> banner" && node lint.js', 'node lint.js "{sarif}"'])(
  '%s gives only what the change introduced',
  async (command) => {
    const old = 'eval(a);\nlet rate;\nkeep();\nkeep();\nkeep();\n';
    const scanner = await scanned(
      command,
      { 'src/old.js': `${old}use(rate);\n` },
      {
        'src/old.js': null,
        'src/né w.js': `top();\n${old}eval(a);\n`,
        'src/a.gen.js': 'eval(c);',
        'src/b.js': 'eval(b); // allow',
      },
      { ignore: '*.gen.js' },
    );
    expect(scanner).toMatchObject({ status: 'completed', summary: '3 new alerts, of 5 in all.' });
    expect(scanner?.alerts).toMatchObject([
      { path: 'src/b.js', line: 1, suppressed: true },
      { path: 'src/né w.js', line: 7, ruleId: 'eval', severity: 'critical', quote: 'eval(a);' },
      { path: 'src/né w.js', line: 3, ruleId: 'unused', severity: 'warning', suppressed: false },
    ]);
  },
);

test('where the base cannot be scanned, changed lines decide', async () => {
  const scanner = await scanned(
    'node lint.js',
    { 'src/a.js': 'eval(a);\n' },
    { 'src/a.js': 'eval(a);\neval(b);\n' },
    { setup: 'exit 1' },
  );
  expect(scanner).toMatchObject({
    alerts: [{ line: 2 }],
    summary: expect.stringContaining('Only changed lines count'),
  });
});

test.each([
  ['no-such-scanner', '', `exited with code ${ON_WINDOWS ? 1 : 127}, and its report is empty`],
  ['true {sarif}', '', 'its report was not written'],
  ['cat report', '{"runs": [', 'is not JSON, or was cut short'],
  ['cat report', '{"results": []}', 'is not SARIF 2.1 (at "runs")'],
  ['cat report && exit 2', '{"runs": []}', 'has no result to explain that'],
  [
    'cat report',
    '{"runs": [{"tool": {"driver": {}}, "invocations": [{"executionSuccessful": false}]}]}',
    'did not succeed',
  ],
])('%s, printing %j, is a failed scan, not a clean one', async (command, report, summary) => {
  expect(await scanned(command, { report }, {})).toMatchObject({
    status: 'failed',
    summary: expect.stringContaining(summary),
  });
});

const report = (run: object) => JSON.stringify({ runs: [{ tool: { driver: {} }, results: [], ...run }] });
const error = { level: 'error', message: { text: 'Rules did not load' } };
const outside = { ...error, locations: [{ physicalLocation: { artifactLocation: { uri: 'dist/a.js' } } }] };

test.each([
  ['an error with no location', { results: [error] }, null, 'failed'],
  [
    'an error about the scan itself',
    { invocations: [{ toolExecutionNotifications: [error] }] },
    null,
    'failed',
  ],
  ['a new error in no file of the repository', {}, { results: [outside] }, 'failed'],
  ['an old error in no file of the repository', { results: [outside] }, null, 'completed'],
  ['a note with no location', { results: [{ ...error, level: 'note' }] }, null, 'completed'],
])('%s', async (_name, base, tip, status) => {
  const scanner = await scanned('cat report', { report: report(base) }, { report: report(tip ?? base) });
  expect(scanner.status).toBe(status);
  expect(scanner.summary.includes('Rules did not load')).toBe(status === 'failed');
});

test("SARIF's indirect forms are followed", () => {
  const rule = {
    id: 'R1',
    defaultConfiguration: { level: 'note' },
    messageStrings: { m: { text: 'Rename {0}.' } },
    helpUri: 'javascript:a',
  };
  const locations = [
    { physicalLocation: { artifactLocation: { index: 0 }, region: { startLine: 2, endLine: 4 } } },
  ];
  const run = {
    tool: { driver: { rules: [rule] } },
    originalUriBaseIds: { SRC: { uri: 'file:///ci/shop/' } },
    artifacts: [{ location: { uri: 'a%20b.cs', uriBaseId: 'SRC' } }],
    results: [
      { ruleIndex: 0, message: { id: 'm', arguments: ['x'] }, locations },
      { kind: 'pass', locations },
    ],
  };
  expect(parseSarif(JSON.stringify({ runs: [run] })).results).toEqual([
    {
      ruleId: 'R1',
      severity: 'suggestion',
      path: '/ci/shop/a b.cs',
      line: 2,
      endLine: 4,
      message: 'Rename x.',
      helpUrl: null,
      suppressed: false,
    },
  ]);
});
