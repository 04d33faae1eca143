// Used by the patches to ansi-tokenize and string-width. Intl.Segmenter, which finds the characters that join
// into one, is slow to start and slow for each character. Most rows have no such characters, and can skip it.

/** Visible, and never joined to one another: Latin, Greek, Cyrillic, punctuation, symbols, kana and Chinese. */
const LONE =
  ' -~\\xa0-\\xac\\xae-\\u02ff\\u0370-\\u0482\\u2010-\\u2027\\u2030-\\u205e\\u2190-\\u2bff' +
  '\\u3000-\\u3029\\u3041-\\u3096\\u30a0-\\u30ff\\u4e00-\\u9fff\\uff01-\\uff60';
const SIMPLE = new RegExp(`^[${LONE}]*$`);
/** Ink hands over a box's border, or a wrapped text, as one string of several lines. */
const SIMPLE_STYLED_LINES = new RegExp(`^[\\x1b\\n${LONE}]*$`);

export const isSimple = (text) => SIMPLE.test(text);

let intl;

export const segmenter = {
  segment(text) {
    if (SIMPLE_STYLED_LINES.test(text)) return text.split('').map((segment, index) => ({ segment, index }));
    intl ??= new Intl.Segmenter();
    return intl.segment(text);
  },
};
