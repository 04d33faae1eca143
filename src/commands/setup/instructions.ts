/** The block in a host's instructions file. It names no host, path or project, so hosts and clones can share it. */
import { brokenSettings } from '../../core/index.ts';
import type { TextFile } from './host.ts';
import * as say from './wording.ts';

const BEGIN = '<!-- t2a:begin -->';
const END = '<!-- t2a:end -->';

const BLOCK = [
  BEGIN,
  '## Task board',
  '',
  'People and agents share this work on a t2a board. When asked to work from it, use the `t2a` MCP tools:',
  '',
  '1. Claim one task with `task_next`, and read all of the reply. Work only on a task that you hold.',
  '2. Record progress with `task_log`.',
  '3. End with `task_done` and a result, `task_block` with a question for a person, `task_fail` or `task_release`.',
  '',
  'On `CONFLICT`, stop: the task is no longer yours. In a shell, `t2a agent` prints the full guide.',
  END,
];

export function withInstructions({ path, text, eol }: TextFile): string {
  const block = BLOCK.join(eol);
  // A marker counts only on a line of its own, so that prose may mention it.
  const markers = [...text.matchAll(/(?<=^[ \t]*)<!--\s*t2a:(begin|end)\s*-->(?=[ \t]*$)/gm)];
  const [begin, end] = markers;
  if (!begin) return text + (text.trim() ? eol.repeat(/[\r\n]$/.test(text) ? 1 : 2) : '') + block + eol;
  if (markers.length !== 2 || begin[1] !== 'begin' || end?.[1] !== 'end') {
    throw brokenSettings(path, say.brokenMarkers(BEGIN, END));
  }
  return text.slice(0, begin.index) + block + text.slice(end.index + end[0].length);
}
