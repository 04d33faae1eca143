/** What has happened: logs, reports and the audit trail. */
import { listEvents, listLog, logCaveat, logOnTask, streamReport } from '../../core/index.ts';
import { flag, ID, ID_AND_CLAIM, PAGING, required, taskRef, text, whole, words } from '../fields.ts';
import { EVENTS, LINES, listReply, pieceReply } from '../replies/pages.ts';
import { recordReply } from '../replies/records.ts';
import { type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

export const HISTORY_TOOLS: Tool[] = [
  tool({
    name: 'task_log',
    title: 'Log progress',
    description: 'Record progress, a decision or a finding on a task, for whoever comes next. Renews your lease.',
    effect: 'adds',
    fields: { ...ID_AND_CLAIM, content: required(text()) },
    run: (args, { session }) => {
      const line = logOnTask(session, args);
      return recordReply(line, say.wholeLine(line.task_id), [logCaveat(line) ?? []].flat());
    },
  }),
  tool({
    name: 'task_logs',
    title: 'Read log',
    description: "Read a task's log from the start, 50 lines a page, when task_show's latest lines are not enough.",
    effect: 'reads',
    fields: { ...ID, ...PAGING },
    run: (args, { session }) =>
      listReply(args, LINES, say.wholeLine(JSON.stringify(args.id)), (query) => listLog(session, query)),
  }),
  tool({
    name: 'task_report',
    title: 'Report',
    description: 'Get a Markdown report of a project or one task, to show a person.',
    effect: 'reads',
    fields: {
      project: text(),
      task: taskRef(),
      deliverables: flag('Only finished work and its results'),
      withLogs: flag(),
      from: whole(),
    },
    run: (args, { session, language }) => {
      const markdown = streamReport(session, { ...args, lang: language });
      return pieceReply(markdown, args.from, (piece) => ({ markdown: piece.text, next: piece.next }));
    },
  }),
  tool({
    name: 'events',
    title: 'Audit log',
    description: 'Find out who changed what and when, in all projects, newest first.',
    effect: 'reads',
    fields: {
      kind: words('Such as task.claim,task.done'),
      task: taskRef(),
      actor: text(),
      after: whole('An event id: only later ones, oldest first'),
      ...PAGING,
    },
    run: (args, { session }) =>
      listReply(args, EVENTS, say.wholeInShell('events'), (query) => listEvents(session, query)),
  }),
];
