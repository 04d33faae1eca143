// Ink takes every row of every frame apart into cells and measures each one. These edits, made as the board is
// bundled, let it skip that work where the answer is already known. They change no byte that reaches the terminal:
// test/tui/ink-patches.test.ts compares Ink with and without them.
import { readFileSync } from 'node:fs';
import path from 'node:path';

const PRELUDE = `
  import { keepingRows, remembered } from ${JSON.stringify(path.join(import.meta.dirname, 'kept-rows.mjs'))};
  import { isSimple, segmenter as quickSegmenter } from ${JSON.stringify(path.join(import.meta.dirname, 'simple-text.mjs'))};`;

const QUICK_SEGMENTER = [/const segmenter = new Intl\.Segmenter\(.*\);/, 'const segmenter = quickSegmenter;'];

/** For each file, what to find and what to put in its place. */
const EDITS = {
  'ink/build/renderer.js': [
    ["import Output from './output.js';", "import Stock from './output.js'; const Output = keepingRows(Stock);"],
  ],
  'ink/build/output.js': [
    ['.filter(character => !/', '.filter(character => character.value < "\\xad" || !/'],
    ['getStringWidth(text) {', '$& if (text.length === 1 && text >= " " && text <= "~") return 1;'],
  ],
  'ink/build/sanitize-ansi.js': [['export default sanitizeAnsi;', 'export default remembered(sanitizeAnsi);']],
  'ink/build/line-update.js': [QUICK_SEGMENTER],
  '@alcalzone/ansi-tokenize/build/tokenize.js': [QUICK_SEGMENTER],
  // Spreading is slow, and `codes` is replaced, never changed, so characters can share it.
  '@alcalzone/ansi-tokenize/build/styledChars.js': [
    ['...token,', 'type: token.type, value: token.value, fullWidth: token.fullWidth,'],
    ['styles: [...codes]', 'styles: codes'],
  ],
  'widest-line/index.js': [
    ['export default function widestLine', 'export default remembered(widestLine); function widestLine'],
  ],
  'string-width/index.js': [
    QUICK_SEGMENTER,
    // Building the pattern of every emoji takes longer than drawing a frame, so it waits until it is needed.
    [/(?<=const rgiEmojiRegex = ).*(?=;)/, '{ test: (segment) => $&.test(segment) }'],
    [
      'for (const {segment} of segmenter.segment(string)) {',
      `if (isSimple(string)) {
        for (let at = 0; at < string.length; at++) width += eastAsianWidth(string.charCodeAt(at), eastAsianWidthOptions);
        return width;
      }
      $&`,
    ],
  ],
  // Yoga would start Node's HTTP client to read the WebAssembly that it carries in a string.
  'yoga-layout/dist/binaries/yoga-wasm-base64-esm.js': [['var loadYoga =', 'const fetch = undefined; $&']],
};

const outdated = (file) => `${file} has changed or is no longer bundled. Update its edits in scripts/ink/patches.mjs.`;

export function patch(file, source) {
  const edited = EDITS[file].reduce((code, [find, put]) => {
    if (code.split(find).length !== 2) throw new Error(outdated(file));
    return code.replace(find, put);
  }, source);
  return PRELUDE + edited;
}

/** Fails the build if an edit no longer applies, so that an upgrade cannot quietly make the board slow. */
export const inkPatches = {
  name: 'ink-patches',
  setup(bundler) {
    const waiting = new Set(Object.keys(EDITS));
    for (const file of waiting) {
      bundler.onLoad({ filter: new RegExp(`node_modules.${file.replaceAll('/', '.')}$`) }, (found) => {
        waiting.delete(file);
        return { contents: patch(file, readFileSync(found.path, 'utf8')) };
      });
    }
    bundler.onEnd(() => ({ errors: [...waiting].map((file) => ({ text: outdated(file) })) }));
  },
};
