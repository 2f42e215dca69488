const crates = (versions: Record<string, string>) =>
  Object.entries(versions)
    .map(
      ([name, version]) =>
        `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = "registry+https://crates.example/index"\n`,
    )
    .join('\n');

const bar = (height: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="90"><rect x="20" y="${90 - height}" width="60" height="${height}" fill="teal"/></svg>`;

function notebook(column: string, height: number, more: object[] = []) {
  const code = (source: string[], outputs: object[] = []) => ({
    cell_type: 'code',
    execution_count: height,
    metadata: {},
    outputs,
    source,
  });
  const cells = [
    { cell_type: 'markdown', metadata: {}, source: ['# Sales by region'] },
    code(['import pandas as pd']),
    code(
      ['sales = pd.read_csv("sales.csv")\n', `sales.groupby("region").${column}.sum().plot.bar()`],
      [
        {
          output_type: 'display_data',
          data: { 'image/svg+xml': [bar(height)], 'text/html': '<script>document.title = "ran"</script>' },
        },
      ],
    ),
    ...more,
  ];
  return `${JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, 1)}\n`;
}

const define = (name: string) =>
  `def ${name}(items):\n    prices = [item.${name} for item in items]\n    return sum(prices)\n`;
const checkout = (fee: number) =>
  `def checkout(items):\n    total = net(items) + tax(items)\n    if not items:\n        return 0\n    return total + ${fee}\n`;
const guide = (step: string) =>
  `# Shop\n\n![Logo](logo.svg)\n\n1. Install it.\n2. ${step}\n\n\`\`\`sh\nshop --open\n\`\`\`\n`;

/** A change with a file of each kind that has a view besides its text. */
export const quietFiles = {
  base: {
    'Cargo.lock': crates({ clap: '3.2.1', gix: '0.85.0', serde: '1.0.9', time: '0.3.9', winnow: '1.1.0' }),
    'README.md': guide('Open it.'),
    'cart.py': [define('net'), define('tax'), checkout(1)].join('\n\n'),
    'logo.svg': bar(40),
    'notes.py': '# Old words.\nLIMIT = 3\n',
    'sales.ipynb': notebook('gross', 30),
    'web/package-lock.json': '{ "lockfileVersion": 3, "packages": {} }\n',
  },
  tip: {
    'Cargo.lock': crates({ clap: '4.0.0', gix: '0.86.0', jiff: '0.2.1', serde: '1.0.8', winnow: '1.1.0' }),
    'README.md': `${guide('Sign in, and open it.')}\n![Visits](https://counter.example/hit.png)\n\n<img src="//counter.example/a.png" onerror="document.title = 'ran'">\n\n<!-- Hidden words. -->\n`,
    'cart.py': `from sums import net, tax\n\n\n${checkout(2)}`,
    'notes.py': '# New words.\nLIMIT = 3\n',
    'sales.ipynb': notebook('net', 70, [
      { cell_type: 'markdown', metadata: {}, source: ['The **north** leads.'] },
    ]),
    'sums.py': [define('net'), define('tax')].join('\n\n'),
    'web/package-lock.json': '{ "lockfileVersion": 3, "packages": {\n',
  },
};
