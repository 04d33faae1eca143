import { addDependency, listDependencies, removeDependency } from '../../core/index.ts';
import { ID, ID_AND_CLAIM, PAGING, required, taskRef } from '../fields.ts';
import { LINES, listReply } from '../replies/pages.ts';
import { recordReply } from '../replies/records.ts';
import { type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

const EDGE = { ...ID_AND_CLAIM, depends_on: required(taskRef()) };

export const DEPENDENCY_TOOLS: Tool[] = [
  tool({
    name: 'task_deps',
    title: 'List prerequisites',
    description: 'See which tasks must be finished before this one, and their statuses.',
    effect: 'reads',
    fields: { ...ID, ...PAGING },
    run: (args, { session }) => listReply(args, LINES, say.wholeField(), (query) => listDependencies(session, query)),
  }),
  tool({
    name: 'task_dep_add',
    title: 'Add prerequisite',
    description: 'Make task id wait until task depends_on is finished. Cycles are refused.',
    effect: 'ensures',
    fields: EDGE,
    run: (args, { session }) => recordReply(addDependency(session, { ...args, on: args.depends_on })),
  }),
  tool({
    name: 'task_dep_rm',
    title: 'Remove prerequisite',
    description: 'Stop task id waiting on task depends_on, when it no longer needs it.',
    effect: 'changes',
    fields: EDGE,
    run: (args, { session }) => recordReply(removeDependency(session, { ...args, on: args.depends_on })),
  }),
];
