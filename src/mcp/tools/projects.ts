import { addProject, listProjects } from '../../core/index.ts';
import { PAGING, required, text } from '../fields.ts';
import { LINES, listReply } from '../replies/pages.ts';
import { recordReply } from '../replies/records.ts';
import { type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

const IN_SHELL = say.wholeInShell('project list');

export const PROJECT_TOOLS: Tool[] = [
  tool({
    name: 'project_list',
    title: 'List projects',
    description: 'List the projects (boards), to find a name for "project". Other tools use the default without one.',
    effect: 'reads',
    fields: PAGING,
    run: (args, { session }) => listReply(args, LINES, IN_SHELL, (paging) => listProjects(session, paging)),
  }),
  tool({
    name: 'project_add',
    title: 'Add project',
    description: 'Create a separate board. Not needed before task_add.',
    effect: 'ensures',
    fields: { name: required(text()), description: text() },
    run: (args, { session }) => recordReply(addProject(session, args), IN_SHELL),
  }),
];
