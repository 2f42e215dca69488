import { expect, test } from 'vitest';
import { ranNoTest } from '../../src-main/engine/gates/no-tests.ts';

const gate = { name: 'test', command: 'make check', directory: '', timeoutSeconds: 1 };

test.each([
  'No tests found, exiting with code 0',
  'No test files found, exiting with code 0',
  'Tests:       3 skipped, 3 total',
  '      Tests  2 skipped (2)',
  '  0 passing (1ms)',
  '===== 4 skipped in 0.02s =====',
  'Ran 0 tests in 0.000s\n\nOK',
  'Ran 2 tests in 0.000s\n\nOK (skipped=2)',
  '?   \tshop\t[no test files]',
  'ok  \tshop\t0.002s [no tests to run]',
  'test result: ok. 0 passed; 0 failed; 0 ignored',
  '0 examples, 0 failures',
  'No tests executed!',
  '[INFO] No tests to run.',
  '> Task :test NO-SOURCE',
])('no test ran: %j', (output) => {
  expect(ranNoTest(gate, output)).toBe(true);
});

test.each([
  '',
  'Tests:       3 skipped, 10 passed, 13 total',
  '===== 20 passed, 4 skipped in 0.02s =====',
  'Ran 3 tests in 0.000s\n\nOK (skipped=2)',
  '?   \tshop/cmd\t[no test files]\nok  \tshop\t(cached)',
  'test result: ok. 5 passed; 0 failed\ntest result: ok. 0 passed; 0 failed',
  '> Task :api:test NO-SOURCE\n> Task :core:test',
])('some did, or the output does not say: %j', (output) => {
  expect(ranNoTest(gate, output)).toBe(false);
});

test('a build is not expected to run tests', () => {
  expect(
    ranNoTest({ ...gate, name: 'build', command: 'mvn package -DskipTests' }, '[INFO] Tests are skipped.'),
  ).toBe(false);
});
