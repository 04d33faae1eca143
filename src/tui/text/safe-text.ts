/** Makes users' text safe to draw. One character of the wrong width would shift everything after it. */
import { plainLine, plainText } from '../../core/index.ts';

const JOINED_EMOJI = /\u200d\p{Extended_Pictographic}/gu;
const EMOJI_MODIFIERS = /\ufe0e|\ufe0f|\u20e3|\p{Emoji_Modifier}|[\u{e0020}-\u{e007f}]/gu;
const FLAG_LETTERS = /\p{Regional_Indicator}/gu;
const FLAG_LETTER_OFFSET = 0x1f1e6 - 'A'.charCodeAt(0);
/** A mark with no letter before it would merge with whatever the board draws there. */
const LOOSE_MARKS = /(?<=^|\s)[\p{M}\u200d]+/gu;

/** Terminals disagree on the width of emoji sequences, so each becomes its first emoji, and a flag its letters. */
function withPredictableWidth(content: string): string {
  return content
    .replace(EMOJI_MODIFIERS, '')
    .replace(JOINED_EMOJI, '')
    .replace(FLAG_LETTERS, (letter) => String.fromCharCode((letter.codePointAt(0) ?? 0) - FLAG_LETTER_OFFSET))
    .replace(LOOSE_MARKS, '');
}

export function safeLine(content: string, most = 400): string {
  return withPredictableWidth(plainLine(content, most));
}

/** Keeps line breaks. */
export function safeText(content: string): string {
  return withPredictableWidth(plainText(content)).replaceAll('\t', '    ');
}
