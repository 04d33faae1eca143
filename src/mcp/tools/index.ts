import type { Tool } from '../tool.ts';
import { BULK_TOOLS } from './bulk.ts';
import { CLAIM_TOOLS } from './claims.ts';
import { DEPENDENCY_TOOLS } from './dependencies.ts';
import { EDITING_TOOLS } from './editing.ts';
import { HISTORY_TOOLS } from './history.ts';
import { PROJECT_TOOLS } from './projects.ts';
import { READING_TOOLS } from './reading.ts';
import { STEERING_TOOLS } from './steering.ts';

export type ToolSet = 'all' | 'loop';

const ALL = [
  CLAIM_TOOLS,
  STEERING_TOOLS,
  READING_TOOLS,
  EDITING_TOOLS,
  BULK_TOOLS,
  DEPENDENCY_TOOLS,
  HISTORY_TOOLS,
  PROJECT_TOOLS,
].flat();

/** All that a worker needs, for hosts where every listed tool costs context. */
const LOOP = [
  'task_next',
  'task_show',
  'task_add',
  'task_log',
  'task_heartbeat',
  'task_done',
  'task_fail',
  'task_block',
  'task_release',
];

export function toolsIn(set: ToolSet): Tool[] {
  const marked = ALL.map((tool) => ({ ...tool, inLoop: LOOP.includes(tool.name) }));
  return marked.filter(({ inLoop }) => inLoop || set === 'all');
}

const FINDS_WORK = /task_(next|claim|ready)/;

/** What to list for an agent that was started for one task: no tool that finds more work, and no sentence about one. */
export function forOneTask(tools: Tool[]): Tool[] {
  const shorten = (text: string): string =>
    text
      .split(/(?<=\.) /)
      .filter((sentence) => !FINDS_WORK.test(sentence))
      .join(' ');
  // The agent may be a reviewer, which should not have to search for the tool that it answers with.
  const isAlwaysLoaded = ({ name, inLoop = false }: Tool): boolean => inLoop || name === 'task_review';
  return tools
    .filter(({ name }) => !FINDS_WORK.test(name))
    .map((tool) => ({ ...tool, description: shorten(tool.description), inLoop: isAlwaysLoaded(tool) }));
}
