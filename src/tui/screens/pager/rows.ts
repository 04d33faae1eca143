/** A command's output or a patch, as rows of a screen. */
import type { TextProps } from '../../components/text.tsx';
import { cells } from '../../text/cells.ts';
import { safeText } from '../../text/safe-text.ts';

type Style = Pick<TextProps, 'tone' | 'bold'>;

export interface Row {
  text: string;
  style: Style;
}

const PLAIN: Style = {};
const FILE: Style = { bold: true };
const HEADER: Style = { tone: 'muted' };
const IN_HUNK: Readonly<Record<string, Style>> = {
  '+': { tone: 'success' },
  '-': { tone: 'danger' },
  '@': { tone: 'accent' },
  '\\': HEADER,
  '[': { tone: 'warning' },
};

/** Breaks at the edge rather than at spaces: code keeps its spacing, and a megabyte takes no time. */
function broken(line: string, width: number): string[] {
  const rows: string[] = [];
  if (/^[ -~]*$/.test(line)) {
    for (let at = 0; at < line.length; at += width) rows.push(line.slice(at, at + width));
    return rows.length ? rows : [''];
  }
  let [row, used] = ['', 0];
  for (const [letter] of line.matchAll(/.\p{M}*/gsu)) {
    if (used + cells(letter) > width) {
      rows.push(row);
      [row, used] = ['', 0];
    }
    row += letter;
    used += cells(letter);
  }
  return [...rows, row];
}

function linesOf(content: string): string[] {
  return content ? safeText(content).replace(/\n$/, '').split('\n') : [];
}

export function lastLines(output: string, count: number): string {
  let at = output.length;
  for (let left = count; left > 0 && at > 0; left--) at = output.lastIndexOf('\n', at - 1);
  return at > 0 ? output.slice(at + 1) : output;
}

export function outputRows(output: string, width: number): Row[] {
  return linesOf(output).flatMap((line) => broken(line, width).map((text) => ({ text, style: PLAIN })));
}

export function diffRows(diff: string, width: number): Row[] {
  let part: 'summary' | 'header' | 'hunk' = 'summary';
  const styleOf = (line: string): Style => {
    if (line.startsWith('diff --git ')) {
      part = 'header';
      return FILE;
    }
    if (line.startsWith('@@ ')) part = 'hunk';
    return part === 'header' ? HEADER : (part === 'hunk' && IN_HUNK[line.charAt(0)]) || PLAIN;
  };
  // A lone carriage return must not start a row, which could pass for an added or removed line.
  return linesOf(diff.replaceAll('\r', '')).flatMap((line) => {
    const style = styleOf(line);
    return broken(line, width).map((text) => ({ text, style }));
  });
}
