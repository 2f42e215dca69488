import { expect, test } from 'vitest';
import { checkKindsAgainstRuns, type Program } from '../support/behaviour.ts';

const RUNNER = `
import importlib, json, sys, warnings
warnings.simplefilter('ignore')
def run(folder):
    try:
        return repr(importlib.import_module(folder + '.main').result)
    except Exception as error:
        return 'failed: ' + type(error).__name__
print(json.dumps([run(folder) for folder in sys.argv[1:]]))`;

const program: Program = {
  extension: '.py',
  comment: '#',
  fixed: {
    __init__: '',
    lib: 'trace = []\n\ndef log(value):\n    trace.append(value)\n    return value\n\ndef scale(n):\n    return n * 2\n',
    other: 'def scale(n):\n    return n * 3\n',
    main: 'from .lib import trace\nfrom .a import run\nfrom .b import own\nresult = [run(), own(), [getattr(one, "__name__", one) for one in trace]]\n',
  },
  a: [
    { name: 'LIMIT_NUMBER', text: 'LIMIT_NUMBER = 3' },
    { text: 'count = 0' },
    {
      name: 'price_NUMBER',
      uses: ['scale'],
      text: 'def price_NUMBER(items):\n    total = 0\n    for n in items:\n        if n > 1:\n            total += scale(n)\n            total += 1\n        total += 10\n    else:\n        total -= 2\n    total += 100\n    return total',
    },
    { name: 'bump_NUMBER', text: 'def bump_NUMBER():\n    global count\n    count += 1\n    return count' },
    {
      name: 'label_NUMBER',
      text: 'def label_NUMBER(n):\n    """Of all\n    items."""\n    pair = (n,)\n    return f"{n = }" + \'a, b\' + repr(pair) + \\\n        repr({(1,): 2}[1,])',
    },
    { name: 'where_NUMBER', text: 'def where_NUMBER():\n    return __name__[-1]' },
    {
      name: 'Cart_NUMBER',
      text: 'class Cart_NUMBER:\n    items = [1, 2]\n\n    def size(self):\n        return len(self.items)\n\n    @staticmethod\n    def last():\n        return 1',
    },
    { text: "log('first ' + label_NUMBER(1))" },
    {
      name: 'twice_NUMBER',
      uses: ['LIMIT_NUMBER'],
      text: 'def twice_NUMBER(n=LIMIT_NUMBER):\n    return n * 2',
    },
    { name: 'stamp_NUMBER', uses: ['log'], text: '@log\ndef stamp_NUMBER():\n    return 5' },
    { name: 'name_NUMBER', text: 'def name_NUMBER():\n    return str(4)' },
    { text: 'LIMIT_NUMBER += 1' },
    {
      text: 'def run():\n    cart = Cart_NUMBER()\n    return [price_NUMBER([1, 2]), bump_NUMBER(), where_NUMBER(), cart.size(), cart.last(),\n        twice_NUMBER(), stamp_NUMBER(), name_NUMBER(), count, label_NUMBER.__doc__]',
    },
  ],
  b: [
    { text: "def str(value):\n    return 'own'" },
    { text: "trace.append('b')" },
    { text: 'def own():\n    return str(1)' },
  ],
  importOf: (name, module) => `from sNUMBER.${module} import ${name}`,
  insertions: ['\t', ' \\\n ', '  # Note.\n', ',', '\n    ', '\n        '],
  runner: ['python3', '-B', '-c', RUNNER],
};

test('no edit that changes what a Python program does is called moved, comments or formatting', async () => {
  const tally = await checkKindsAgainstRuns(program, {
    seed: 7,
    numRuns: 500,
  });
  expect(tally.changesBehaviour).toBeGreaterThan(100);
  for (const kind of ['moved', 'comments', 'formatting']) expect(tally[kind], kind).toBeGreaterThan(15);
}, 240_000);
