/** From the bytes that people save to text, and from text to JSON values. */
import { messageOf, T2aError } from './errors.ts';
import { LIMITS } from './model.ts';
import * as say from './text/input.ts';

function encodingsFor([first, second]: Uint8Array): string[] {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return ['utf-16le'];
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return ['utf-16be'];
  return ['utf-8', 'gb18030'];
}

/** Reads UTF-8, UTF-16 or GB18030, dropping a byte-order mark. Anything else is refused, never guessed at. */
export function decodeText(bytes: Uint8Array): string {
  for (const encoding of encodingsFor(bytes)) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/^\ufeff/, '');
    } catch {
      // The next encoding may fit.
    }
  }
  throw new T2aError('USAGE', say.BAD_ENCODING);
}

/** Checked on the text, since parsing a deeply nested document is itself the danger. */
function refuseDeepNesting(json: string): void {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (inString) {
      if (character === '\\') index++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > LIMITS.nesting) {
      throw new T2aError('TOO_LARGE', say.tooDeep(LIMITS.nesting), { limit: LIMITS.nesting });
    }
  }
}

/** `firstLine` is where this text starts in its file, for the error. */
export function parseJson(text: string, firstLine = 1): unknown {
  refuseDeepNesting(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const failure = new T2aError('USAGE', say.badJson(messageOf(error)));
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    if (position === undefined && text.trim().includes('\n')) throw failure;
    const line = firstLine + text.slice(0, Number(position ?? 0)).split('\n').length - 1;
    throw failure.at(say.line(line), { line });
  }
}

/** The values of a JSON array, of JSON Lines, or of a single object. */
export function parseJsonItems(text: string): unknown[] {
  const start = text.trimStart();
  if (!start) throw new T2aError('USAGE', say.EMPTY_BATCH);
  const [firstLine = ''] = start.split(/[\r\n]/, 1);
  const continues = /[{[,]/.test(firstLine.trimEnd().slice(-1));
  if (start.startsWith('[') || continues) return [parseJson(text)].flat();
  return text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() ? [parseJson(line, index + 1)] : []));
}
