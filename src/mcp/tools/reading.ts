/** Finding tasks and reading them. */
import {
  type Brief,
  jsonPieces,
  leftOutOf,
  listLog,
  listReady,
  listTasks,
  parseChoice,
  readLogLine,
  readTask,
  type Session,
  STATUSES,
  searchTasks,
  showTask,
  T2aError,
} from '../../core/index.ts';
import { ID, PAGING, required, text, whole, words } from '../fields.ts';
import { listReply, pieceReply, TASKS } from '../replies/pages.ts';
import { briefReply } from '../replies/records.ts';
import { type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

/** These fields are read from the brief, which may have left out some of their items. */
const LINKS = /^(deps|ancestors|children|dependents)/;

/** One field as text: a list or a number is its JSON. `deps.result`, as a note names it, is read as `deps`. */
function fieldText(session: Session, brief: Brief, field: string): Iterable<string> {
  if (/^tracks(\.|$)/.test(field)) return jsonPieces(listLog(session, { id: brief.id }).items);
  const [, line] = /^log:(\d{1,15})$/.exec(field) ?? [];
  if (line !== undefined) {
    const logLine = readLogLine(session, { id: brief.id, line: Number(line) });
    if (!logLine) throw new T2aError('NOT_FOUND', say.noSuchLine(brief.id, line));
    return [logLine.content];
  }
  const whole = brief.left_out ? { ...brief, ...readTask(session, brief) } : brief;
  const value = whole[parseChoice(field.replace(/\..*/, ''), Object.keys(brief) as (keyof Brief)[], 'field')];
  return [typeof value === 'string' ? value : JSON.stringify(value)];
}

export const READING_TOOLS: Tool[] = [
  tool({
    name: 'task_list',
    title: 'List tasks',
    description: "See what is on a project's board and who holds it, 20 tasks a page. To get work, use task_next.",
    effect: 'reads',
    fields: {
      project: text(),
      status: words(`Any of ${STATUSES.join(',')}`),
      label: words(),
      where: text('word @name label:x -status:done project:x parent:3 older:7d is:ready'),
      ...PAGING,
    },
    run: (args, { session }) => listReply(args, TASKS, say.wholeField(), (query) => listTasks(session, query)),
  }),
  tool({
    name: 'task_ready',
    title: 'List ready tasks',
    description: 'See what you could claim now, in the order task_next takes it. Claims nothing.',
    effect: 'reads',
    fields: { project: text(), status: words('Default todo'), label: words(), ...PAGING },
    run: (args, { session }) => listReply(args, TASKS, say.wholeField(), (query) => listReady(session, query)),
  }),
  tool({
    name: 'task_search',
    title: 'Search tasks',
    description: 'Find tasks in any project that contain every word of q. Use before adding a possible duplicate.',
    effect: 'reads',
    fields: { q: required(text()), ...PAGING },
    run: (args, { session }) => listReply(args, TASKS, say.wholeField(), (query) => searchTasks(session, query)),
  }),
  tool({
    name: 'task_show',
    title: 'Show task',
    description: "Read a task with its latest log lines, ancestors, children, prerequisites' results and dependents.",
    effect: 'reads',
    fields: { ...ID, field: text('Read just this field, uncut: content, result, log:<line id>…'), from: whole() },
    run: ({ id, field, from }, { session }) => {
      const brief = showTask(session, { id });
      if (field === undefined && !from) return briefReply(brief);
      const name = field ?? 'content';
      const reply = pieceReply(fieldText(session, brief, name), from, (piece) => ({
        id: brief.id,
        field: name,
        ...piece,
      }));
      return LINKS.test(name) ? { ...reply, notes: [...(reply.notes ?? []), ...leftOutOf(brief)] } : reply;
    },
  }),
];
