/**
 * Git's patch as files, hunks and numbered lines. The text is all there is of a patch that was stored, and it may have
 * been cut anywhere. The `diff` package refuses such a patch, and drops renames, modes and the hunks' headings.
 * `parse-diff` leaves quoted names escaped, does not report binary files, and guesses the names in a rename.
 */
import { CUT_MARK } from '../../git/patches.ts';

export interface DiffLine {
  sign: '+' | '-' | ' ';
  /** As it is in the file, control characters included. */
  text: string;
  /** Its number before the change and after it. An added line has none before, and a removed one none after. */
  before: number | undefined;
  after: number | undefined;
  /** It ends the file, with no line break. */
  unterminated?: true;
}

export interface Hunk {
  /** `@@ -10,6 +10,9 @@ function login(` */
  heading: string;
  lines: DiffLine[];
}

export interface FileDiff {
  path: string;
  change: 'added' | 'deleted' | 'renamed' | 'modified';
  /** The path that a renamed file had. */
  from?: string;
  /** Git's octal modes, where the patch gives them. */
  oldMode?: string;
  newMode?: string;
  binary: boolean;
  added: number;
  removed: number;
  hunks: Hunk[];
}

export interface ParsedPatch {
  files: FileDiff[];
  /** If it was cut short, the command that shows all of it. */
  rest: string | undefined;
}

const FILE_START = 'diff --git ';
const HUNK_START = /^@@ -(\d+)\S* \+(\d+)/;
const HEADER = /^(new file mode|deleted file mode|old mode|new mode|rename from|rename to|Binary files) (.*)/s;
const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Git puts a name in C's quotes if it has a quote, a backslash or a control character. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

/** `names` is `a/x b/x`, where x may hold spaces. The two differ only in a rename, which gives them again. */
function newFile(names: string): FileDiff {
  const path = unquoted(names.slice((names.length + 1) / 2)).slice('b/'.length);
  return { path, change: 'modified', binary: false, added: 0, removed: 0, hunks: [] };
}

function saidByHeader(line: string): Partial<FileDiff> {
  const [, name = '', value = ''] = HEADER.exec(line) ?? [];
  const meanings: Record<string, Partial<FileDiff>> = {
    'new file mode': { change: 'added', newMode: value },
    'deleted file mode': { change: 'deleted', oldMode: value },
    'old mode': { oldMode: value },
    'new mode': { newMode: value },
    'rename from': { change: 'renamed', from: unquoted(value) },
    'rename to': { path: unquoted(value) },
    'Binary files': { binary: true },
  };
  return meanings[name] ?? {};
}

export function parsePatch(text: string): ParsedPatch {
  const patch: ParsedPatch = { files: [], rest: undefined };
  let [before, after] = [0, 0];
  for (const line of text.replace(/\n$/, '').split('\n')) {
    const file = patch.files.at(-1);
    const lines = file?.hunks.at(-1)?.lines;
    const start = HUNK_START.exec(line);
    if (line.startsWith(CUT_MARK)) patch.rest = line.slice(CUT_MARK.length);
    else if (line.startsWith(FILE_START)) patch.files.push(newFile(line.slice(FILE_START.length)));
    else if (!file) continue;
    else if (start) {
      [before, after] = [Number(start[1]), Number(start[2])];
      file.hunks.push({ heading: line, lines: [] });
    } else if (!lines) Object.assign(file, saidByHeader(line));
    else if (line.startsWith('\\')) Object.assign(lines.at(-1) ?? {}, { unterminated: true });
    else if (line.startsWith('+')) {
      lines.push({ sign: '+', text: line.slice(1), before: undefined, after: after++ });
      file.added++;
    } else if (line.startsWith('-')) {
      lines.push({ sign: '-', text: line.slice(1), before: before++, after: undefined });
      file.removed++;
    } else lines.push({ sign: ' ', text: line.slice(1), before: before++, after: after++ });
  }
  return patch;
}
