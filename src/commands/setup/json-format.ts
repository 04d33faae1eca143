/** JSON with comments. The library's own `modify` would reformat the neighbours of an edit, so this only splices. */
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { ConfigFormat, Keys, TextFile } from './host.ts';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

function parse(text: string): unknown {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, OPTIONS);
  const [first] = errors;
  if (!first) return tree ? getNodeValue(tree) : {};
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/);
  throw new Error(`${lines.length}:${(lines.at(-1)?.length ?? 0) + 1} ${printParseErrorCode(first.error)}`);
}

function indentAt(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/[\r\n]/);
  return /^[ \t]*/.exec(lines.at(-1) ?? '')?.[0] ?? '';
}

function* edits({ text, eol }: TextFile, keys: Keys, value: unknown): Iterable<string> {
  const root = parseTree(text, [], OPTIONS);
  if (!root) return yield* edits({ path: '', text: `${text}${text.trim() ? eol : ''}{}${eol}`, eol }, keys, value);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const render = (indent: string): string => JSON.stringify(value, null, step).replaceAll('\n', eol + indent);
  const splice = (from: number, to: number, added: string): string => text.slice(0, from) + added + text.slice(to);

  const old = findNodeAtLocation(root, keys);
  if (old) return yield splice(old.offset, old.offset + old.length, render(indentAt(text, old.offset)));

  const parent: Node = findNodeAtLocation(root, keys.slice(0, -1)) ?? root;
  const last = parent.type === 'array' && parent.children?.at(-1);
  if (last) {
    // The comma goes straight after the last item, and the new item after any comment on that line.
    const [end, indent] = [last.offset + last.length, indentAt(text, last.offset)];
    const [rest = '', comma] = /^[ \t]*(,)?[ \t]*(?:\/\/.*|\/\*.*?\*\/)?(?=[\r\n])/.exec(text.slice(end)) ?? [];
    return yield splice(end, end + rest.length, `${comma ? '' : ','}${rest}${eol}${indent}${render(indent)}`);
  }

  // A new key goes first, where it needs no comma after somebody else's value or comment.
  const sibling = parent.children?.[0];
  const outer = indentAt(text, parent.offset);
  const restOfLine = /^[ \t]*(\/\/.*)?(?=[\r\n])/.exec(text.slice(parent.offset + 1))?.[0];
  const indent = sibling && restOfLine !== undefined ? indentAt(text, sibling.offset) : outer + step;
  const member = `${eol}${indent}${JSON.stringify(keys.at(-1))}: ${render(indent)}${sibling ? ',' : ''}`;
  const at = parent.offset + 1 + (restOfLine?.length ?? 0);
  yield splice(at, at, restOfLine === undefined ? member + eol + (sibling ? indent : outer) : member);
}

export const JSON_FORMAT: ConfigFormat = { parse, edits };
