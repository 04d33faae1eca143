/** The tests that live inside a source file: Rust's test modules, and the examples in Rust's and Python's documentation. */

import type { Version } from './changes.ts';
import { codeOf, endOfBlock, LANGUAGES } from './languages.ts';

export interface EmbeddedTest {
  kind: 'module' | 'example';
  /** Tells this test from the others in its file, and stays the same when the test is edited. */
  key: string;
  start: number;
  text: string;
}

const TEST_ITEM =
  /#\[(?:cfg\((?:all\()?test\b.*?|(?:\w+::)?test)\]\s*(?:#\[.*\]\s*)*(?:pub\S* |async )*(?:mod|fn) (\w+)[^;{]*\{/g;
const DOC_COMMENT = /(?:^[ \t]*\/\/[/!].*\r?\n)+(?=(?:\s*#\[.*\r?\n)*([^({=\n]*))/gm;
const DEFINITION_OR_DOCSTRING = /^[ \t]*(?:async )?(?:def|class) (\w+)|"""[\s\S]*?"""|'''[\s\S]*?'''/gm;

function inRust(text: string): EmbeddedTest[] {
  const code = codeOf(text, LANGUAGES.RUST);
  const found: EmbeddedTest[] = [];
  const isInsideOne = (at: number): boolean => found.some(({ start, text }) => at >= start && at < start + text.length);
  for (const { index: start, 1: key = '' } of code.matchAll(TEST_ITEM))
    if (!isInsideOne(start))
      found.push({ kind: 'module', key, start, text: text.slice(start, endOfBlock(code, start)) });
  for (const { index: start, 0: comment, 1: item } of text.matchAll(DOC_COMMENT))
    if (comment.includes('```') && !isInsideOne(start))
      found.push({ kind: 'example', key: comment.includes('//!') ? '' : `${item?.trim()} `, start, text: comment });
  return found.sort((a, b) => a.start - b.start);
}

function inPython(text: string): EmbeddedTest[] {
  if (!text.includes('>>> ')) return [];
  let key = '';
  return [...text.matchAll(DEFINITION_OR_DOCSTRING)].flatMap(({ index: start, 0: found, 1: name }) => {
    key = name ?? key;
    return found.includes('>>> ') ? { kind: 'example' as const, key, start, text: found } : [];
  });
}

export const embeddedTestsIn = ({ file, text }: Version): EmbeddedTest[] =>
  file.endsWith('.rs') ? inRust(text) : file.endsWith('.py') ? inPython(text) : [];

/** The new source with its old tests. A test that has gone is not put back, since it may have moved with its code. */
export function withOldEmbeddedTests(before: Version, after: Version): string {
  const [old, current] = [embeddedTestsIn(before), embeddedTestsIn(after)];
  const isIn = (tests: EmbeddedTest[], { text }: EmbeddedTest): boolean => tests.some((one) => one.text === text);
  const edited = old.filter((test) => !isIn(current, test));
  let [result, at] = ['', 0];
  for (const test of current) {
    const index = isIn(old, test) ? -1 : edited.findIndex(({ key }) => key === test.key);
    if (index < 0) continue;
    result += after.text.slice(at, test.start) + edited.splice(index, 1)[0]?.text;
    at = test.start + test.text.length;
  }
  return result + after.text.slice(at);
}
