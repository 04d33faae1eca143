/** The values that a flag or an argument can take. */
import {
  EVENT_KINDS,
  LANGUAGES,
  type Language,
  listProjects,
  PRIORITIES,
  STATUSES,
  type Status,
  statusesFor,
  statusWord,
  streamTasks,
} from '../../core/index.ts';
import type { Invocation } from '../shell/context.ts';
import { SHELLS } from './scripts.ts';

export interface Candidate {
  value: string;
  about: string;
}

/** A flag, or an argument by the name that help gives it. */
export interface Slot {
  command: string;
  name: string;
}

/**
 * The fixed choices, keyed by a slot's name or by its command and name. A test checks each list against what its
 * command accepts.
 */
export const CHOICES: Record<string, readonly string[]> = {
  status: STATUSES,
  '--status': STATUSES,
  '--priority': PRIORITIES,
  '--kind': EVENT_KINDS,
  '--lang': LANGUAGES,
  '--layout': ['auto', 'columns', 'groups'],
  '--theme': ['auto', 'light', 'dark'],
  '--review': ['on', 'off'],
  '--tools': ['all', 'loop'],
  'graph --format': ['tree', 'mermaid'],
  'export --format': ['jsonl', 'csv'],
  'import --format': [
    'beads',
    'taskmaster',
    'backlog',
    'taskwarrior',
    'github',
    'csv',
    'plan',
    'kanban',
    'ralph',
    'markdown',
    'json',
    't2a',
  ],
  host: ['claude', 'codex', 'cursor', 'gemini', 'opencode', 'vscode'],
  program: ['claude', 'codex', 'gemini', 'opencode'],
  shell: SHELLS,
  'agent|user': ['agent', 'user'],
};

const TASK_SLOTS = ['id', '--on', '--before', '--task', 'task move --after'];
const ON_REMOVED_TASKS = ['task restore', 'task purge'];
const MOST_TASKS = 100;
/** Tasks in progress are offered first, since they are the likeliest to be meant. */
const LIKELIEST_FIRST: readonly Status[] = ['doing', 'review', 'blocked', 'todo', 'idea', 'done', 'archive'];

export const takesPath = ({ name }: Slot): boolean => ['path', 'file', '--db', '--out'].includes(name);

function tasks({ session }: Invocation, statuses: readonly Status[], start: string, language: Language): Candidate[] {
  const found: Candidate[] = [];
  for (const status of LIKELIEST_FIRST.filter((one) => statuses.includes(one))) {
    // Until a digit has been typed, only the current project's tasks are offered.
    for (const { id, title } of streamTasks(session, { status, allProjects: start !== '' })) {
      if (String(id).startsWith(start))
        found.push({ value: String(id), about: `${title} (${statusWord(status)[language]})` });
      if (found.length === MOST_TASKS) return found;
    }
  }
  return found;
}

export function valuesFor(
  { command, name }: Slot,
  invocation: Invocation,
  start: string,
  language: Language,
): Candidate[] {
  const keys = [`${command} ${name}`, name];
  const choices = keys.map((key) => CHOICES[key]).find(Boolean);
  if (choices) return choices.map((value) => ({ value, about: '' }));
  // Tab must never wait for ssh.
  if (invocation.remote !== undefined) return [];
  if (name === 'project' || name === '--project') {
    return listProjects(invocation.session, {}).items.map((one) => ({ value: one.name, about: one.description }));
  }
  if (!keys.some((key) => TASK_SLOTS.includes(key)) || ON_REMOVED_TASKS.includes(command) || /\D/.test(start))
    return [];
  return tasks(invocation, name === 'id' ? statusesFor(command.replace('task ', '')) : STATUSES, start, language);
}
