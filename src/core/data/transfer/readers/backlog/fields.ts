/** YAML fields, read within bounds. Every value stays text, so that the id 1.10 does not become 1.1. */
import { Composer, CST, isAlias, isMap, isScalar, isSeq, Lexer, type ParsedNode, Parser } from 'yaml';
import { type ErrorCode, T2aError } from '../../../../base/errors.ts';
import { LIMITS } from '../../../../base/model.ts';
import type { Wording } from '../../../../base/text/phrase.ts';
import type { SourceFile } from '../../batch.ts';
import { tooDeep } from '../wording.ts';
import * as say from './wording.ts';

/**
 * The fields, keyed by name in lower case with underscores. A single value is a list of one, and an empty value is an
 * empty list.
 */
export type Fields = Map<string, { name: string; values: string[]; isList: boolean }>;

type Refuse = (code: ErrorCode, why: Wording, offset: number) => T2aError;

/** The length is limited, because at worst the YAML library's tree takes about a kilobyte for each character. */
const MOST_CHARS = 64 * 1024;
const MOST_EXPANSION = 10;
const NOTHING = /^(?:~|null|Null|NULL)$/;
const OPENING = /^\s*---[ \t]*\n/;

/** The parser is fed one token at a time, so that deep nesting is refused before anything recurses into it. */
function parse(yaml: string, refuse: Refuse): ParsedNode | null {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(yaml)) {
    tokens.push(...parser.next(lexeme));
    const { stack } = parser;
    const isTooDeep = stack.length > LIMITS.nesting && stack.filter(CST.isCollection).length > LIMITS.nesting;
    if (isTooDeep) throw refuse('TOO_LARGE', tooDeep(LIMITS.nesting), parser.offset);
  }
  tokens.push(...parser.end());
  // The library's own check for repeated keys is turned off, because it takes quadratic time.
  const [document, second] = new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens, true, yaml.length);
  // YAML reserves a leading @ or backtick, but real files hold `assignee: @ann`, and the value is read all the same.
  const error = document?.errors.find(
    ({ code, pos }) => code !== 'BAD_SCALAR_START' || !/[@`]/.test(yaml[pos[0]] ?? ''),
  );
  if (error) throw refuse('USAGE', say.brokenYaml(error.message), error.pos[0]);
  if (second?.contents && second.contents.range[1] > second.contents.range[0]) {
    throw refuse('USAGE', say.NOT_FIELDS, second.range[0]);
  }
  return document?.contents ?? null;
}

/**
 * Turns nodes into text, in the order of the file. An alias repeats its anchor's text, which counts against the limit.
 */
function flattener(budget: number, refuse: Refuse): (node: ParsedNode | null) => string[] {
  const anchors = new Map<string, string[]>();
  let left = budget;
  const textOf = (node: ParsedNode | null): string => valuesOf(node).join(', ');
  function valuesOf(node: ParsedNode | null): string[] {
    if (!node) return [];
    if (isAlias(node)) {
      const values = anchors.get(node.source);
      if (!values) throw refuse('USAGE', say.unknownAlias(node.source), node.range[0]);
      for (const value of values) left -= value.length + 1;
      if (left < 0) throw refuse('TOO_LARGE', say.ALIAS_BOMB, node.range[0]);
      return values;
    }
    let values: string[] = [];
    if (isMap(node)) values = node.items.map(({ key, value }) => `${textOf(key)}: ${textOf(value)}`);
    else if (isSeq(node)) values = node.items.map(textOf);
    else if (node.type !== 'PLAIN' || !NOTHING.test(node.source)) values = [node.source.trim()];
    if (node.anchor) anchors.set(node.anchor, values);
    return values;
  }
  return valuesOf;
}

const refuser =
  ({ name, text }: SourceFile, start: number): Refuse =>
  (code, why, offset) =>
    new T2aError(code, why).at(`${name}:${text.slice(0, start + offset).split('\n').length}`);

export function parseYaml(file: SourceFile, start: number, end: number): ParsedNode | null {
  const refuse = refuser(file, start);
  if (end - start > MOST_CHARS) throw refuse('TOO_LARGE', say.yamlTooLong(MOST_CHARS), 0);
  return parse(file.text.slice(start, end), refuse);
}

export function readFields(file: SourceFile, start = 0, end = file.text.length): Fields {
  const refuse = refuser(file, start);
  const root = parseYaml(file, start, end);
  const fields: Fields = new Map();
  if (!root || (isScalar(root) && !root.source)) return fields;
  if (!isMap(root)) throw refuse('USAGE', say.NOT_FIELDS, root.range[0]);
  const valuesOf = flattener((end - start) * MOST_EXPANSION, refuse);
  for (const { key, value } of root.items) {
    const name = valuesOf(key).join(', ');
    const plainName = name
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .replace(/[ -]/g, '_')
      .toLowerCase();
    if (fields.has(plainName)) throw refuse('USAGE', say.repeatedField(name), key.range[0]);
    fields.set(plainName, { name, values: valuesOf(value).filter(Boolean), isList: !isScalar(value) });
  }
  return fields;
}

/**
 * Whether the front matter gives an id and a status. Without this test, a task's criteria would pass for a checklist.
 */
export function looksLikeBacklogTask(text: string): boolean {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return false;
  const end = text.indexOf('\n---', start - 1);
  const yaml = text.slice(start, end < 0 ? undefined : end);
  return /^["']?id["']? *:/im.test(yaml) && /^["']?status["']? *:/im.test(yaml);
}

/** Undefined when the file has no front matter. */
export function readFrontMatter(file: SourceFile): { fields: Fields; body: string } | undefined {
  const start = OPENING.exec(file.text)?.[0].length;
  if (start === undefined) return undefined;
  const closing = /^---[ \t]*$/gm;
  closing.lastIndex = start;
  const end = closing.exec(file.text)?.index;
  if (end === undefined) throw new T2aError('USAGE', say.OPEN_FRONT_MATTER).at(`${file.name}:1`);
  return { fields: readFields(file, start, end), body: file.text.slice(closing.lastIndex) };
}
