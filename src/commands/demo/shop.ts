/** The code of the demo's project, a small shop, as it starts and as the agents leave it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export type Files = Record<string, string>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

const testsOf = (name: string, file: string, cases: Record<string, string>): string =>
  `import assert from 'node:assert/strict';
import test from 'node:test';
import { ${name} } from '../src/${file}.js';
${Object.entries(cases)
  .map(([title, line]) => `\ntest('${title}', () => {\n  ${line}\n});\n`)
  .join('')}`;

/** The discount and the tax change the same lines, so the two tasks conflict. */
export function cart({ discount, tax }: { discount: boolean; tax: boolean }): Files {
  const options = [discount && 'discount = 0', tax && 'tax = 0'].filter(Boolean).join(', ');
  const sum = ['sum', discount && '(1 - discount)', tax && '(1 + tax)'].filter(Boolean).join(' * ');
  return {
    'src/cart.js': `/** What the items cost together, in cents. */
export function total(items${options && `, { ${options} } = {}`}) {
  const sum = items.reduce((cents, item) => cents + item.cents, 0);
  return ${options ? `Math.round(${sum})` : sum};
}
`,
  };
}

export const CART_TESTS = {
  discount: {
    'test/discount.test.js': testsOf('total', 'cart', {
      'takes off a discount': 'assert.equal(total([{ cents: 1000 }], { discount: 0.1 }), 900);',
    }),
  },
  tax: {
    'test/tax.test.js': testsOf('total', 'cart', {
      'adds the tax': 'assert.equal(total([{ cents: 1000 }], { tax: 0.2 }), 1200);',
    }),
  },
};

const prices = (expression: string, cases: Record<string, string>): Files => ({
  'src/price.js': `/** A price as the customer sees it. */
export function price(cents) {
  const dollars = cents / 100;
  return '$' + dollars.${expression};
}
`,
  'test/price.test.js': testsOf('price', 'price', cases),
});
const SHOWS_CENTS = { 'always shows the cents': "assert.equal(price(500), '$5.00');" };
const GROUPS = { 'groups the thousands': "assert.equal(price(123456), '$1,234.56');" };

/** This shows $5 where $5.00 is right, and loosens the test that would have said so. */
export const PRICES_WITH_WEAK_TEST = prices("toLocaleString('en-US')", {
  'always shows the cents': "assert.ok(price(500).startsWith('$5'));",
  ...GROUPS,
});
export const PRICES_MENDED = prices("toLocaleString('en-US', { minimumFractionDigits: 2 })", {
  ...SHOWS_CENTS,
  ...GROUPS,
});

export const shipping = (dollars: number): Files => ({
  'src/shipping.js': `const FREE_FROM_DOLLARS = ${dollars};

/** What shipping costs for an order, in cents. */
export function shipping(cents) {
  return cents >= FREE_FROM_DOLLARS * 100 ? 0 : 499;
}
`,
  'test/shipping.test.js': testsOf('shipping', 'shipping', {
    'ships a large order free': `assert.equal(shipping(${dollars * 100}), 0);`,
  }),
});

export const README = {
  'README.md': '# Shop\n\n`total(items, { discount, tax })` takes off the discount, and then adds the tax.\n',
};

export const FIRST_FILES: Files = {
  'package.json': '{ "name": "shop", "type": "module", "scripts": { "test": "node --test" } }\n',
  'README.md': '# Shop\n',
  ...cart({ discount: false, tax: false }),
  ...prices('toFixed(2)', SHOWS_CENTS),
};
