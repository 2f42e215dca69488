import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAnswer } from '../../src-main/engine/models/structured.ts';
import { findingsAnswer, salvageClaims } from '../../src-main/engine/review/passes/answers.ts';

const awkward = fc
  .array(fc.constantFrom('a', ' ', '{', '}', '"', '\\', '\n', '```', '\n```\n', '{"path":1}', '🎉'))
  .map((parts) => parts.join(''));
const claim = fc.record(
  {
    path: awkward,
    side: fc.constantFrom('base', 'tip'),
    line: fc.option(fc.nat()),
    quote: awkward,
    title: awkward,
    body: awkward,
    scenario: awkward.map((text) => `When ${text}`),
    severity: fc.constantFrom('critical', 'warning', 'suggestion', 'question'),
    replacement: fc.option(awkward),
    citation: fc.option(awkward),
    alsoAt: fc.option(
      fc.array(
        fc.record({ path: awkward, line: fc.constant(null), quote: awkward }, { noNullPrototype: true }),
        { maxLength: 2 },
      ),
    ),
    preExisting: fc.option(fc.boolean()),
    reviewer: fc.constant(null),
  },
  { noNullPrototype: true },
);
const claims = fc.array(claim, { minLength: 1, maxLength: 4 });

test('an answer is read whole, whatever stands around it', async () => {
  const wrappers = fc.constantFrom<(json: string) => string>(
    (json) => json,
    (json) => `Here they are: ${json} That is all.`,
    (json) => `I checked {all} of it.\n\`\`\`json\n${json}\n\`\`\`\nUse {care}.`,
    (json) => `\`\`\`\r\n${json}\r\n\`\`\``,
  );
  const property = fc.property(claims, wrappers, fc.constantFrom(0, 2), (findings, wrap, indent) => {
    const text = wrap(JSON.stringify({ findings }, null, indent));
    expect(parseAnswer(findingsAnswer, text)).toEqual({ kind: 'valid', output: { findings } });
  });
  await fc.assert(property, { seed: 8 });
});

test('an answer that is cut off is never valid, and exactly its whole findings are saved', async () => {
  const property = fc.property(claims, fc.nat(), (findings, cut) => {
    const whole = JSON.stringify({ findings });
    const text = whole.slice(0, cut % whole.length);
    expect(parseAnswer(findingsAnswer, text).kind).toBe('invalid');
    expect(salvageClaims(text)).toEqual(findings.filter((one) => text.includes(JSON.stringify(one))));
  });
  await fc.assert(property, { seed: 8, numRuns: 300 });
});

test('noise is refused without an exception', async () => {
  const property = fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' }), fc.json()), (text) => {
    expect(parseAnswer(findingsAnswer, text).kind).toBe('invalid');
    expect(salvageClaims(text)).toEqual([]);
  });
  await fc.assert(property, { seed: 8, numRuns: 300 });
});
