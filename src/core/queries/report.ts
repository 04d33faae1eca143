/** A board, or one task, as Markdown. Whatever users wrote stays text: it cannot add a heading, a tag or a disguised link. */

import path from 'node:path';
import { namesAFolder, writeOutputFile } from '../db/output-file.ts';
import { read, type Tx, write } from '../db/transaction.ts';
import { T2aError } from '../errors.ts';
import { recordEvent } from '../history/event-rows.ts';
import { logText } from '../history/wording.ts';
import { type Duration, parseDuration } from '../input/duration.ts';
import { optional, parseChoice } from '../input/values.ts';
import { notTogether, PRIORITY_NAMES, STATUS_NAMES } from '../input/wording.ts';
import { type Brief, STATUSES, type TaskRef } from '../model.ts';
import { resolveScope } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { getTask, selectTasks } from '../tasks/rows.ts';
import { LANGUAGES, type Language, type Phrase } from '../text/phrase.ts';
import { plainLine, plainText } from '../text/plain.ts';
import { calendarDay, clockTime } from '../text/time.ts';
import { briefOf } from './brief.ts';
import { REPORT } from './wording.ts';

export interface ReportInput {
  project?: string | undefined;
  task?: TaskRef | undefined;
  /** Only finished work and work in review, each with its result. */
  deliverables?: boolean | undefined;
  /** Only the tasks that changed, or gained a log line, in this long. */
  since?: Duration | undefined;
  withLogs?: boolean | undefined;
  lang?: string | undefined;
}

const inline = (text: string): string => plainLine(text).replace(/[\\`*_[\]<>|#&~!]/g, '\\$&');

/** A fence longer than any run of backticks inside it. */
function fenced(text: string, indent = ''): string {
  const body = plainText(text).trimEnd();
  const longest = (body.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${body}\n${fence}`.replace(/^(?=.)/gm, indent);
}

const stamp = (time: number): string => `${calendarDay(time)} ${clockTime(time)}`;

function taskSection(task: Brief, heading: string, input: ReportInput, lang: Language): string[] {
  const facts: [Phrase, string][] = [
    [REPORT.status, STATUS_NAMES[task.status][lang]],
    [REPORT.code, task.code],
    [REPORT.priority, task.priority === 'normal' ? '' : PRIORITY_NAMES[task.priority][lang]],
    [REPORT.assignee, task.assignee ?? ''],
    [REPORT.labels, task.labels.join(', ')],
    [REPORT.dependsOn, task.deps.map(({ id }) => `#${id}`).join(', ')],
    [REPORT.attempts, task.attempts ? String(task.attempts) : ''],
    [REPORT.finished, task.done_at === null ? '' : stamp(task.done_at)],
  ];
  const texts: [Phrase, string][] = input.deliverables
    ? [[REPORT.result, task.result]]
    : [
        [REPORT.content, task.content],
        [REPORT.question, task.blocked_reason],
        [REPORT.result, task.result],
        [REPORT.lastError, task.last_error],
      ];
  const log = ((input.withLogs ?? true) && !input.deliverables ? task.tracks : []).map((line) => {
    const lead = `- ${stamp(line.created_at)}${line.actor && ` **${inline(line.actor)}**`}`;
    const text = logText(line)[lang];
    return text.length > 1000 || /[\r\n]/.test(text) ? `${lead}\n\n${fenced(text, '  ')}\n` : `${lead} ${inline(text)}`;
  });
  return [
    `${heading} #${task.id} ${inline(task.title)}`,
    facts.flatMap(([name, value]) => (value ? `- ${name[lang]}: ${inline(value)}` : [])).join('\n'),
    ...texts.flatMap(([name, text]) => (text.trim() ? [`**${name[lang]}**`, fenced(text)] : [])),
    ...(log.length ? [`**${REPORT.log[lang]}**`, log.join('\n').trimEnd()] : []),
  ];
}

function projectSections({ db, now }: Tx, session: Session, input: ReportInput, lang: Language): string[] {
  const { project } = resolveScope(db, session, input);
  const wanted = input.deliverables ? "AND (t.done_at IS NOT NULL OR t.status = 'review')" : '';
  const since = optional(input.since, (value) => Math.max(0, now - parseDuration(value, 'period')));
  const changed =
    'AND (t.updated_at >= ? OR EXISTS (SELECT 1 FROM task_tracks WHERE task_id = t.id AND created_at >= ?))';
  const tail = `WHERE t.project_id = ? ${wanted} ${since === undefined ? '' : changed} ORDER BY t.position, t.id`;
  const tasks = selectTasks(db, tail, project?.id ?? null, ...(since === undefined ? [] : [since, since]));
  const period = since === undefined ? '' : ` · ${REPORT.changedSince[lang]}: ${stamp(since)}`;
  const groups = STATUSES.map((status) => ({
    name: STATUS_NAMES[status][lang],
    members: tasks.filter((task) => task.status === status),
  })).filter(({ members }) => members.length > 0);
  const table = [`| ${REPORT.status[lang]} | ${REPORT.tasks[lang]} |`, '|---|--:|'];
  return [
    `# ${project ? inline(project.name) : REPORT.noProject[lang]}: ${(input.deliverables ? REPORT.deliverables : REPORT.title)[lang]}`,
    `${REPORT.written[lang]}: ${stamp(now)}${period}${project?.description ? ` · ${inline(project.description)}` : ''}`,
    groups.length
      ? [...table, ...groups.map(({ name, members }) => `| ${name} | ${members.length} |`)].join('\n')
      : REPORT.nothing[lang],
    ...groups.flatMap(({ name, members }) => [
      `## ${name}`,
      ...members.flatMap((task) => taskSection(briefOf(db, task), '###', input, lang)),
    ]),
  ];
}

export function buildReport(session: Session, input: ReportInput): { markdown: string } {
  const lang = parseChoice(input.lang ?? 'en', LANGUAGES, 'lang');
  if (input.task !== undefined && input.since !== undefined)
    throw new T2aError('USAGE', notTogether(['--task', '--since']));
  const sections = read(session, (tx) =>
    input.task === undefined
      ? projectSections(tx, session, input, lang)
      : taskSection(briefOf(tx.db, getTask(tx.db, input.task)), '#', input, lang),
  );
  return { markdown: `${sections.join('\n\n')}\n` };
}

/** `out` is an absolute path: a file, or a folder that exists or ends in a slash. */
export function saveReport(session: Session, input: ReportInput & { out: string }): { path: string; bytes: number } {
  const { markdown } = buildReport(session, input);
  const { out } = input;
  const isFolder = namesAFolder(session, out);
  return write(session, (tx) => {
    const task = input.task === undefined ? undefined : getTask(tx.db, input.task);
    const project_id = task?.project_id ?? resolveScope(tx.db, session, input).project?.id;
    const subject = task ? `task-${task.id}` : `project-${project_id ?? 0}`;
    const name = `t2a-${input.deliverables ? 'deliverables' : 'report'}-${subject}-${calendarDay(tx.now)}.md`;
    const written = writeOutputFile(session, isFolder ? path.join(out, name) : out, [markdown]);
    recordEvent(tx, 'report.export', { task_id: task?.id, project_id }, written);
    return written;
  });
}
