import type { ConfiguredCommand } from '../config/index.ts';

const ABOUT_TESTS =
  /(?<![a-z])(tests?|specs?|e2e|unit|integration|pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest|bats)\b/i;

/** How test runners say that they found nothing to run, or skipped all of it. */
const NONE_RAN = [
  /^\W*(Tests\s+)?no tests?\b/im,
  /^\[INFO] (No tests to run|Tests are skipped)/m,
  /^(#|ℹ) pass 0$|^1\.\.0$/m,
  /\b0 (passed|passing|examples|specs|runs)\b|^Ran 0 tests|Tests run: 0,/m,
  /^\s*Tests:?\s+\d+ (skipped|todo)|^=* ?\d+ (skipped|deselected)\b.* in \d/m,
  /^Ran (\d+) tests? in .*\s+OK \(skipped=\1\)/m,
  /\[no test files]|\[no tests to run]|:test NO-SOURCE/,
];
/** One command may run several suites, and one with tests is enough. */
const SOME_RAN = [
  /\b[1-9]\d* (passed|passing|examples?|specs?|runs?)\b|Tests run: [1-9]|Passed:\s+[1-9]/,
  /^(#|ℹ) pass [1-9]|^OK \([1-9]|^1\.\.[1-9]/m,
  /^Ran ([1-9]\d*) tests? in .*\s+OK(?! \(skipped=\1\))/m,
  /^ok\s+\S+\s+(\d|\(cached\))(?!.*no tests to run)/m,
  /:test( UP-TO-DATE| FROM-CACHE)?$/m,
];

/** Whether a test gate's output says that it ran no test. A runner that is not known here is believed. */
export function ranNoTest({ name, command }: ConfiguredCommand, output: string): boolean {
  const says = (pattern: RegExp): boolean => pattern.test(output);
  return ABOUT_TESTS.test(`${name} ${command}`) && NONE_RAN.some(says) && !SOME_RAN.some(says);
}
