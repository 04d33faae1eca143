import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { build } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkPatchesUsed, patches } from '../../scripts/apply-patches.mjs';
import { pluginsFor } from '../../scripts/bundler-plugins.mjs';
import { isSimple, segmenter } from '../../scripts/patches/simple-text.mjs';
import { decode } from '../../src/tui/input/decode.ts';
import { tempFolder } from '../support/board.ts';
import { ROOT } from '../support/cli.ts';
import { KEY, openOn, shopBoard } from './harness.ts';

const ENTRY = `
  import { Box, render, Text } from 'ink';
  import { createElement } from 'react';
  import stringWidth from 'string-width';
  return_({ Box, render, Text, createElement, stringWidth });`;

async function bundledInk(plugins, contents = ENTRY) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"', 'import.meta': '{}' },
    logLevel: 'silent',
    plugins,
  });
  const start = new Function('require', 'return_', `(async () => { ${outputFiles[0].text} })()`);
  return new Promise((resolve) => start(createRequire(import.meta.url), resolve));
}

const patched = await bundledInk(pluginsFor('board'));
const stock = await bundledInk(pluginsFor('board').filter((plugin) => plugin !== patches));

/** Everything that an Ink writes to a terminal as it draws these frames in turn. */
async function written({ Box, render, Text, createElement }, frames, columns, { box = {}, text = {} } = {}) {
  const stdout = Object.assign(new PassThrough(), { isTTY: true, columns, rows: 50 });
  let output = '';
  stdout.setEncoding('utf8').on('data', (data) => {
    output += data;
  });
  const ink = render(null, { stdout, interactive: true, incrementalRendering: true, patchConsole: false });
  for (const rows of frames) {
    const children = rows.map((row) => createElement(Text, { wrap: 'truncate', ...text }, row || ' '));
    ink.rerender(createElement(Box, { flexDirection: 'column', ...box }, ...children));
    await ink.waitUntilRenderFlush();
  }
  ink.unmount();
  return output;
}

describe('the patched Ink writes the same bytes as the published one', () => {
  test.each([
    [200, 50, 'en'],
    [80, 24, 'zh'],
  ])('for the board at %i × %i in %s', async (width, height, language) => {
    const { app, rawScreen } = openOn(shopBoard(), { width, height, settings: { language }, env: { LANG: 'C.UTF-8' } });
    const frames = ['j', 'j', 'k', 'l', KEY.enter, '?'].map((key) => {
      app.handle(decode(key, true).inputs);
      return rawScreen().split('\n');
    });
    const expected = await written(stock, frames, width);
    expect(expected).toContain('\x1b[38;5;');
    expect(await written(patched, frames, width)).toBe(expected);
  });

  test('for any text, style and layout', async () => {
    const letters = ['a', 'word ', ' ', '─', '登录', 'é', 'e\u0301', '\u00ad', '\u200b', '⚠\ufe0f', '✅', '한', 'ｶﾞ'];
    const awkward = ['👩‍💻', '🇯🇵', '1\ufe0f\u20e3', '\t', '\n', '\x1b[1m', '\x1b[22m', '\x1b[38;5;80m', '\x1b[39m'];
    const row = fc.array(fc.constantFrom(...letters, ...awkward), { maxLength: 8 }).map((parts) => parts.join(''));
    // Few rows, so that some stay the same from one frame to the next.
    const frames = fc
      .array(row, { minLength: 4, maxLength: 4 })
      .chain((rows) => fc.array(fc.array(fc.constantFrom(...rows), { maxLength: 4 }), { minLength: 2, maxLength: 4 }));
    const look = fc.constantFrom(
      {},
      {},
      { text: { wrap: 'wrap' } },
      { box: { flexDirection: 'row' } },
      { box: { paddingLeft: 1 } },
      { box: { borderStyle: 'round', overflow: 'hidden' } },
    );
    await fc.assert(
      fc.asyncProperty(frames, fc.integer({ min: 6, max: 30 }), look, async (...drawing) => {
        expect(await written(patched, ...drawing)).toBe(await written(stock, ...drawing));
      }),
    );
  });
});

test('every character taken as simple stands alone, is visible and has its usual width', () => {
  const simple = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter(isSimple);
  const intl = new Intl.Segmenter();
  const differs = (character) => {
    const text = `${character}${character}a${character}`;
    return (
      [...intl.segment(text)].length !== segmenter.segment(text).length ||
      patched.stringWidth(character) !== stock.stringWidth(character)
    );
  };
  expect(simple).toEqual(expect.arrayContaining([...'a─━▸…·登，']));
  expect(simple.filter(differs)).toEqual([]);
});

test('a border, which is styled and has several lines, is split without Intl.Segmenter', () => {
  const border = '\x1b[2m│\x1b[22m\n'.repeat(3);
  const expected = Array.from(new Intl.Segmenter().segment(border), ({ segment, index }) => ({ segment, index }));
  expect(segmenter.segment(border)).toEqual(expected);
});

test('the build stops when a patch no longer applies', async () => {
  const changed = path.join(tempFolder(), 'node_modules', 'string-width', 'index.js');
  mkdirSync(path.dirname(changed), { recursive: true });
  writeFileSync(changed, 'export default 1;\n');
  await expect(bundledInk([patches], `import ${JSON.stringify(changed)}; return_(1)`)).rejects.toThrow(
    'string-width.patch no longer applies',
  );
});

test('the build stops when a patched file is no longer bundled', () => {
  expect(() => checkPatchesUsed(['node_modules/ink/build/index.js'])).toThrow('which is not bundled');
});
