/** A command's output, as rows of a screen. */
import { plainOutput } from '../../../core/index.ts';
import { piecesOf } from '../../text/pieces.ts';
import { safeText } from '../../text/safe-text.ts';

export function lastLines(output: string, count: number): string {
  let at = output.length;
  for (let left = count; left > 0 && at > 0; left--) at = output.lastIndexOf('\n', at - 1);
  return at > 0 ? output.slice(at + 1) : output;
}

export function outputRows(output: string, width: number): string[] {
  const lines = output ? safeText(plainOutput(output)).replace(/\n$/, '').split('\n') : [];
  return lines.flatMap((line) => piecesOf(line, width).map(({ start, end }) => line.slice(start, end)));
}
