/**
 * A board, or one task, as Markdown. Whatever users wrote stays text: it cannot add a heading, a tag or a disguised
 * link.
 */

import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { type Duration, parseDuration } from '../../base/input/duration.ts';
import { optional, parseChoice } from '../../base/input/values.ts';
import { notTogether, PRIORITY_NAMES, STATUS_NAMES } from '../../base/input/wording.ts';
import { STATUSES, type Status, type Task, type TaskRef } from '../../base/model.ts';
import { inChunks } from '../../base/system/chunks.ts';
import { LANGUAGES, type Language, type Phrase } from '../../base/text/phrase.ts';
import { plainLine, plainText } from '../../base/text/plain.ts';
import { calendarDay, clockTime } from '../../base/text/time.ts';
import type { Sql } from '../../store/database/sql.ts';
import { recordEvent } from '../history/event-rows.ts';
import { eachLogLine } from '../history/log-rows.ts';
import { logText } from '../history/wording.ts';
import { namesAFolder, writeOutputFile } from '../output-file.ts';
import { resolveScope } from '../projects/scope.ts';
import { linkedTasks } from '../relations/dependencies/edges.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { read, readInPieces, type Tx, write } from '../transaction.ts';
import { standingError } from './standing.ts';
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

/** Puts the text in a code block, whose fence is longer than any run of backticks in the text. */
function fenced(text: string, indent = ''): string {
  const body = plainText(text).trimEnd();
  const longest = (body.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${body}\n${fence}`.replace(/^(?=.)/gm, indent);
}

const stamp = (time: number): string => `${calendarDay(time)} ${clockTime(time)}`;

/** Each piece of a report starts with the line breaks that part it from the one before. */
const paragraph = (text: string): string => `\n\n${text}`;

function* logSection(db: Sql, taskId: number, lang: Language): Generator<string> {
  let before = `${paragraph(`**${REPORT.log[lang]}**`)}\n\n`;
  for (const line of eachLogLine(db, taskId)) {
    const lead = `- ${stamp(line.created_at)}${line.actor && ` **${inline(line.actor)}**`}`;
    const text = logText(line)[lang];
    const isBlock = text.length > 1000 || /[\r\n]/.test(text);
    yield before + (isBlock ? lead + paragraph(fenced(text, '  ')) : `${lead} ${inline(text)}`.trimEnd());
    before = isBlock ? '\n\n' : '\n';
  }
}

function* taskSection(db: Sql, task: Task, heading: string, input: ReportInput, lang: Language): Generator<string> {
  const facts: [Phrase, string][] = [
    [REPORT.status, STATUS_NAMES[task.status][lang]],
    [REPORT.code, task.code],
    [REPORT.priority, task.priority === 'normal' ? '' : PRIORITY_NAMES[task.priority][lang]],
    [REPORT.assignee, task.assignee ?? ''],
    [REPORT.labels, task.labels.join(', ')],
    [
      REPORT.dependsOn,
      linkedTasks(db, task.id, 'prerequisites')
        .map(({ id }) => `#${id}`)
        .join(', '),
    ],
    [REPORT.attempts, task.attempts ? String(task.attempts) : ''],
    [REPORT.finished, task.done_at === null ? '' : stamp(task.done_at)],
  ];
  const texts: [Phrase, string][] = input.deliverables
    ? [[REPORT.result, task.result]]
    : [
        [REPORT.content, task.content],
        [REPORT.question, task.blocked_reason],
        [REPORT.result, task.result],
        [REPORT.lastError, standingError(task)],
      ];
  yield `${heading} #${task.id} ${inline(task.title)}`;
  yield paragraph(facts.flatMap(([name, value]) => (value ? `- ${name[lang]}: ${inline(value)}` : [])).join('\n'));
  for (const [name, text] of texts) if (text.trim()) yield paragraph(`**${name[lang]}**`) + paragraph(fenced(text));
  if ((input.withLogs ?? true) && !input.deliverables) yield* logSection(db, task.id, lang);
}

function* projectSections({ db, now }: Tx, session: Session, input: ReportInput, lang: Language): Generator<string> {
  const { project } = resolveScope(db, session, input);
  // An epic delivers nothing of its own, unless somebody has written a result on it.
  const delivered = "AND (t.done_at IS NOT NULL OR t.status = 'review') AND (NOT t.epic OR t.result <> '')";
  const wanted = input.deliverables ? delivered : '';
  const since = optional(input.since, (value) => Math.max(0, now - parseDuration(value, 'period')));
  const changed =
    'AND (t.updated_at >= ? OR EXISTS (SELECT 1 FROM task_tracks WHERE task_id = t.id AND created_at >= ?))';
  const tail = `WHERE t.project_id = ? ${wanted} ${since === undefined ? '' : changed} ORDER BY t.position, t.id`;
  const tasks = db.all<{ id: number; status: Status }>(
    `SELECT t.id, t.status FROM tasks t ${tail}`,
    project?.id ?? null,
    ...(since === undefined ? [] : [since, since]),
  );
  const period = since === undefined ? '' : ` · ${REPORT.changedSince[lang]}: ${stamp(since)}`;
  const groups = STATUSES.map((status) => ({
    name: STATUS_NAMES[status][lang],
    members: tasks.filter((task) => task.status === status),
  })).filter(({ members }) => members.length > 0);
  const table = [`| ${REPORT.status[lang]} | ${REPORT.tasks[lang]} |`, '|---|--:|'];
  yield [
    `# ${project ? inline(project.name) : REPORT.noProject[lang]}: ${(input.deliverables ? REPORT.deliverables : REPORT.title)[lang]}`,
    `${REPORT.written[lang]}: ${stamp(now)}${period}${project?.description ? ` · ${inline(project.description)}` : ''}`,
    groups.length
      ? [...table, ...groups.map(({ name, members }) => `| ${name} | ${members.length} |`)].join('\n')
      : REPORT.nothing[lang],
  ].join('\n\n');
  for (const { name, members } of groups) {
    yield paragraph(`## ${name}`);
    for (const { id } of members) yield* taskSection(db, getTask(db, id), paragraph('###'), input, lang);
  }
}

/** The Markdown in pieces, each made as it is asked for. Together they show the board at one moment. */
export function* streamReport(session: Session, input: ReportInput): Generator<string> {
  const lang = parseChoice(input.lang ?? 'en', LANGUAGES, 'lang');
  if (input.task !== undefined && input.since !== undefined)
    throw new T2aError('USAGE', notTogether(['--task', '--since']));
  yield* inChunks(
    readInPieces(session, function* (tx) {
      if (input.task === undefined) yield* projectSections(tx, session, input, lang);
      else yield* taskSection(tx.db, getTask(tx.db, input.task), '#', input, lang);
      yield '\n';
    }),
  );
}

/** `out` is an absolute path: a file, or a folder that exists or ends in a slash. */
export function saveReport(session: Session, input: ReportInput & { out: string }): { path: string; bytes: number } {
  const { out } = input;
  const { subject, day } = read(session, ({ db, now }) => {
    const task = input.task === undefined ? undefined : getTask(db, input.task);
    const project_id = task?.project_id ?? resolveScope(db, session, input).project?.id;
    return { subject: { task_id: task?.id, project_id }, day: calendarDay(now) };
  });
  const about = subject.task_id ? `task-${subject.task_id}` : `project-${subject.project_id ?? 0}`;
  const name = `t2a-${input.deliverables ? 'deliverables' : 'report'}-${about}-${day}.md`;
  const file = namesAFolder(session, out) ? path.join(out, name) : out;
  // A large report takes a while to write, so the write lock is taken only for its event.
  const written = writeOutputFile(session, file, streamReport(session, input));
  write(session, (tx) => recordEvent(tx, 'report.export', subject, written));
  return written;
}
