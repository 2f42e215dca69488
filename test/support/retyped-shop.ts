import { repoWith } from './repo.ts';

const user =
  "import { rateOf, taxOf } from './tax';\n\nexport const due = taxOf(100);\nexport const rate = rateOf();\n";

/** A change with two causes, each of which breaks two files outside the diff: a removal and a changed type. */
export const retypedShop = () =>
  repoWith({
    base: {
      'tsconfig.json': '{}',
      'src/tax.ts': 'export const taxOf = (cents: number) => cents;\nexport function rateOf() {}\n',
      'src/cart.ts': user,
      'src/till.ts': user,
      'src/tax.test.ts': "import { taxOf } from './tax';\n\nvoid taxOf;\n",
    },
    tip: { 'src/tax.ts': 'export const taxOf = (cents: string) => cents;\n' },
  });
