/** A brief as Markdown, for an agent that knows nothing else. */
import type { Brief } from '../../base/model.ts';
import type { Language, Phrase } from '../../base/text/phrase.ts';
import { plainLine, plainText } from '../../base/text/plain.ts';
import { withShortFailures } from '../../board/history/failures.ts';
import { latestInstructions } from '../../board/history/instructions.ts';
import { isMessage } from '../../board/history/messages.ts';
import { logText } from '../../board/history/wording.ts';
import { LEFT_OUT, leftOutOf, planNumbering } from '../../board/queries/brief/wording.ts';
import { dueBy } from '../../board/tasks/dates/wording.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { PROMPT } from './wording.ts';

const LOG_LINES = 30;

/** The fence is longer than any in the text, so that the text cannot close it and pose as a heading of ours. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

export function promptFor(brief: Brief, check: string | undefined, language: Language, worktree?: Worktree): string {
  const { id } = brief;
  const tracks = withShortFailures(brief.tracks);
  const section = (heading: Phrase, ...lines: string[]): string => {
    const text = plainText(lines.filter(Boolean).join('\n')).trimEnd();
    return text && `## ${heading[language]}\n\n${fenced(text)}`;
  };
  const recent = new Set([...latestInstructions(tracks), ...tracks.slice(-LOG_LINES)]);
  const log = tracks
    .filter((line) => recent.has(line) && !isMessage(line))
    .map((line) => `[${line.actor}] ${logText(line)[language]}`);
  const conflict = worktree?.conflict;
  const parts = [
    PROMPT.opening(id)[language],
    section(PROMPT.messages, ...tracks.filter(isMessage).map(({ actor, content }) => `[${actor}] ${content}`)),
    conflict && (conflict.mergeOf ? PROMPT.conflict(conflict.mergeOf) : PROMPT.prerequisitesConflict)[language],
    section(PROMPT.conflictFiles, ...(conflict?.files ?? [])),
    ...(conflict?.tasks ?? []).map((task) => section(PROMPT.otherSide(task.id), task.title, task.result)),
    section(PROMPT.title, brief.title),
    ...planNumbering(brief).map((line) => line[language]),
    section(PROMPT.content, brief.content),
    ...brief.ancestors.map((one) => section(PROMPT.ancestor(one.id), one.title, one.content)),
    section(
      PROMPT.children,
      brief.children.map((one) => `#${one.id} ${plainLine(one.title)} (${one.status})`).join('\n'),
    ),
    section(
      PROMPT.project,
      brief.project_name,
      brief.labels.join(', '),
      brief.due_at === null ? '' : dueBy(brief.due_at)[language],
    ),
    ...brief.deps.map((dep) => section(PROMPT.prerequisite(dep.id), dep.title || dep.code, dep.result)),
    section(PROMPT.dependents, brief.dependents.map((dep) => `#${dep.id} ${plainLine(dep.title)}`).join('\n')),
    section(PROMPT.result, brief.result),
    section(PROMPT.log, ...log),
    tracks.length > LOG_LINES && PROMPT.olderLog(id)[language],
    section(LEFT_OUT, ...leftOutOf(brief).map((line) => line[language])),
    section(PROMPT.warnings, ...(worktree?.warnings ?? []).map((warning) => warning[language])),
    section(PROMPT.check, check ?? ''),
    worktree && PROMPT.tests[language],
    worktree && PROMPT.folder(worktree.notes.setUpFor !== undefined)[language],
    PROMPT.report(id)[language],
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
