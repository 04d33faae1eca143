/** A reviewer's comments on lines, and how they read in the reason that the next agent is given. */
import { plainLine } from '../../base/text/plain.ts';

export interface LineComment {
  path: string;
  /** Absent in a comment on the whole file. A removed line has the number that it had before. */
  line?: { number: number; sign: '+' | '-' | ' '; text: string };
  text: string;
}

/** Formats a comment's place, such as `src/login.ts:12`. */
export const placeOfComment = ({ path, line }: Omit<LineComment, 'text'>): string =>
  plainLine(path) + (line ? `:${line.number}` : '');

/** The line is quoted because its number goes stale as soon as the agent edits the file. */
function written(comment: LineComment): string {
  const { line, text } = comment;
  const quote = line ? `\n  > ${line.sign.trim()}${plainLine(line.text, 200)}` : '';
  return `${placeOfComment(comment)}: ${text.replaceAll('\n', '\n  ')}${quote}`;
}

const inFileOrder = (a: LineComment, b: LineComment): number =>
  a.path.localeCompare(b.path, 'en') || (a.line?.number ?? 0) - (b.line?.number ?? 0);

export function withComments(reason: string, comments: readonly LineComment[]): string {
  return [reason, comments.toSorted(inFileOrder).map(written).join('\n')].filter(Boolean).join('\n\n');
}
