import { expect, test } from 'vitest';
import type { Files } from '../../support/repo.ts';
import { analyse } from '../../support/symbols.ts';

async function weakened(base: Files, tip: Files) {
  const findings = await (await analyse(base, tip)).findings('weakened-test');
  return findings.map(({ severity, path, line, title }) => `${severity} ${path}:${line} ${title}`);
}

const JS = `describe('cart', () => {
  test('adds', () => {
    const cart = fill();
    expect(cart.total).toBe(3);
    expect(cart.items).toEqual(['a', 'b']);
  });
  it.each([1, 2])('holds %d', (size) => {
    expect(fill(size).size).toBe(size);
  });
});
`;
const FILES = {
  'cart.test.ts': JS,
  'test_cart.py': 'def test_adds():\n    cart = fill()\n    assert cart.total == 3\n',
  'tests/test_unit.py':
    'class CartTest(TestCase):\n    def test_sums(self):\n        self.assertEqual(total(1), 3)\n',
  'cart_test.go':
    'package cart\n\nfunc TestAdds(t *testing.T) {\n\tif got := Total(); got != want {\n\t\tt.Errorf("wrong")\n\t}\n}\n',
  'testify_test.go': 'package cart\n\nfunc TestSums(t *testing.T) {\n\tassert.Equal(t, 3, Sum())\n}\n',
  'src/lib.rs':
    'pub fn total() -> Option<u8> {\n    assert!(ready());\n    None\n}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert_eq!(total(), Some(3));\n    }\n}\n',
  'CartTest.java': 'class CartTest {\n  @Test\n  void adds() {\n    assertEquals(3, cart.total());\n  }\n}\n',
  'BagTest.kt': 'class BagTest {\n  @Test\n  fun adds() {\n    assertEquals(4, bag.total())\n  }\n}\n',
  'CartTests.cs':
    'class CartTests {\n  [Fact]\n  public void Adds() {\n    Assert.Equal(3, cart.Total());\n  }\n}\n',
  'spec/cart_spec.rb': "describe Cart do\n  it 'adds up' do\n    expect(cart.total).to eq(3)\n  end\nend\n",
  'CartTest.php':
    '<?php\nclass CartTest {\n  public function testAdds() {\n    $this->assertSame(3, $cart->total());\n  }\n}\n',
  'cart_test.cc': 'TEST(Cart, Adds) {\n  EXPECT_EQ(total(), 3);\n}\n',
};

/** Each edit is to one of `FILES`. Gives the severity and line of each file's findings. */
async function edit(edits: Record<string, [from: string, to: string]>) {
  const tip = Object.entries(edits).map(([path, [from, to]]) => [path, FILES[path].replace(from, to)]);
  const found = await weakened(FILES, Object.fromEntries(tip));
  return found.map((one) => one.split(' ', 2).join(' ')).sort();
}

test('a test that is newly skipped is a warning in every language', async () => {
  expect(
    await edit({
      'cart.test.ts': ["test('adds'", "test.skip('adds'"],
      'test_cart.py': ['def', '@pytest.mark.skip(reason="later")\ndef'],
      'tests/test_unit.py': ['        self.assert', '        self.skipTest("later")\n        self.assert'],
      'cart_test.go': ['\tif', '\tt.Skip("later")\n\tif'],
      'src/lib.rs': ['#[test]', '#[test]\n    #[ignore]'],
      'CartTest.java': ['@Test', '@Test @Disabled'],
      'BagTest.kt': ['@Test', '@Ignore\n  @Test'],
      'CartTests.cs': ['[Fact]', '[Fact(Skip = "later")]'],
      'spec/cart_spec.rb': ["it 'adds", "xit 'adds"],
      'CartTest.php': ['    $this', "    $this->markTestSkipped('later');\n    $this"],
      'cart_test.cc': ['Adds', 'DISABLED_Adds'],
    }),
  ).toEqual(
    'BagTest.kt:2 CartTest.java:2 CartTest.php:4 CartTests.cs:2 cart.test.ts:2 cart_test.cc:1 cart_test.go:4 spec/cart_spec.rb:2 src/lib.rs:8 test_cart.py:1 tests/test_unit.py:3'
      .split(' ')
      .map((place) => `warning ${place}`),
  );
});

test('an assertion that now only asks whether a value exists is a warning in every language', async () => {
  expect(
    await edit({
      'cart.test.ts': ['toBe(3)', 'toBeDefined()'],
      'test_cart.py': ['== 3', 'is not None'],
      'tests/test_unit.py': ['assertEqual(total(1), 3)', 'assertTrue(total(1))'],
      'cart_test.go': ['!= want', '== nil'],
      'testify_test.go': ['Equal(t, 3,', 'NotNil(t,'],
      'src/lib.rs': ['assert_eq!(total(), Some(3))', 'assert!(total().is_some())'],
      'CartTest.java': ['assertEquals(3, ', 'assertNotNull('],
      'BagTest.kt': ['assertEquals(4, ', 'assertNotNull('],
      'CartTests.cs': ['Equal(3, ', 'NotNull('],
      'spec/cart_spec.rb': ['to eq(3)', 'not_to be_nil'],
      'CartTest.php': ['assertSame(3, ', 'assertNotNull('],
      'cart_test.cc': ['EXPECT_EQ(total(), 3)', 'EXPECT_TRUE(total())'],
    }),
  ).toEqual(
    'BagTest.kt:4 CartTest.java:4 CartTest.php:4 CartTests.cs:4 cart.test.ts:4 cart_test.cc:2 cart_test.go:4 spec/cart_spec.rb:3 src/lib.rs:9 test_cart.py:3 testify_test.go:4 tests/test_unit.py:3'
      .split(' ')
      .map((place) => `warning ${place}`),
  );
});

const TOTAL = '    expect(cart.total).toBe(3);\n';
const SIZE = 'expect(fill(size).size).toBe(size);';

test.each([
  ["test('adds'", "test.only('adds'", 'warning', 2, '`adds` is focused, so other tests no longer run'],
  ['describe(', 'fdescribe(', 'warning', 1, '`cart` is focused, so other tests no longer run'],
  ['it.each', 'it.skip.each', 'warning', 7, '`holds %d` is now skipped'],
  ["test('adds'", "test.skip('sums'", 'warning', 2, '`sums` is now skipped'],
  ["test('adds'", "test.skipIf(isCi)('adds'", 'question', 2, '`adds` may now be skipped, or fail unnoticed'],
  ['toBe(3)', 'toBeGreaterThan(0)', 'suggestion', 4, 'This assertion checks less than it did'],
  [TOTAL, '', 'suggestion', 2, '`adds` lost 1 assertion'],
  [TOTAL, `// ${TOTAL}`, 'suggestion', 2, '`adds` lost 1 assertion'],
  [SIZE, 'expect(true).toBe(true);', 'warning', 7, '`holds %d` no longer asserts anything'],
  [/ {2}it.each[^]*? {2}}\);\n/, '', 'question', 7, '`holds %d` was deleted'],
])('%s becomes %j', async (from, to, severity, line, title) => {
  expect(await weakened({ 'a.test.ts': JS }, { 'a.test.ts': JS.replace(from, to) })).toEqual([
    `${severity} a.test.ts:${line} ${title}`,
  ]);
});

test('a mock’s call or an error that is no longer looked into is a warning', async () => {
  const file = (call: string, error: string) =>
    `def test_a():\n    send.${call}\n\ndef test_b():\n    with pytest.raises(${error}):\n        run()\n`;
  expect(
    await weakened(
      { 'test_a.py': file('assert_called_once_with(1)', 'ValueError, match="bad"') },
      { 'test_a.py': file('assert_called()', 'Exception') },
    ),
  ).toEqual([2, 5].map((line) => `warning test_a.py:${line} This assertion checks less than it did`));
});

test('a test that still calls a checking helper has only lost an assertion', async () => {
  const file = (last: string) => `package a\n\nfunc TestA(t *testing.T) {\n\tsimulate(t, 1)\n${last}}\n`;
  expect(
    await weakened({ 'a_test.go': file('\tassert.Equal(t, 3, Sum())\n') }, { 'a_test.go': file('') }),
  ).toEqual(['suggestion a_test.go:3 `TestA` lost 1 assertion']);
});

test('edits that check as much as before are silent', async () => {
  expect(
    await edit({
      'cart.test.ts': [
        'toBe(3);',
        "toBe(\n      4,\n    );\n    // test.only(\n    log('test.skip(', fit(cart));",
      ],
      'test_cart.py': ['assert cart.total == 3', 'check_total(cart, 3)'],
      'tests/test_unit.py': ['self.assertEqual(total(1), 3)', 'assert total(1) == 3'],
      'src/lib.rs': ['    assert!(ready());\n', ''],
      'CartTest.java': ['    assertEquals', '    assertNotNull(cart);\n    assertEquals'],
      'cart_test.go': [
        'func',
        'func TestSlow(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n}\n\nfunc',
      ],
    }),
  ).toEqual([]);
});

test('a moved test is none of these, even one that was skipped', async () => {
  const skipped = "test.skip('later', () => {\n  expect(later()).toBe(1);\n});\n";
  const other = "test('stays', () => {\n  expect(stay()).toBe(2);\n});\n";
  expect(
    await weakened(
      { 'a.test.ts': JS + skipped + other, 'b.test.ts': other },
      { 'a.test.ts': other, 'b.test.ts': skipped + other + JS.replace("'adds'", "'sums'") },
    ),
  ).toEqual([]);
});

test('a test may go with the code that it tested', async () => {
  const base = { 'cart.ts': 'export function fill() {}\n', 'a.test.ts': JS };
  expect(await weakened(base, { 'cart.ts': '', 'a.test.ts': null })).toEqual([]);
  expect(await weakened(base, { 'a.test.ts': null })).toEqual([
    'question a.test.ts:2 `adds`, `holds %d` were deleted',
  ]);
});
