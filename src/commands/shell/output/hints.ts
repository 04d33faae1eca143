/** A suggested command must act as the one that was typed did: on the same board, and under the same name. */
import { asCommand, type ShowStep } from '../../../core/index.ts';
import type { Globals } from '../router.ts';

const NEED_NO_BOARD = ['help', 'init', 'demo'];
/** `task update` is left out, because there `--project` would move the task. */
const SCOPED_BY_PROJECT = ['task next', 'task ready', 'task list', 'task add', 'status', 'board'];

/** Shows each step as a command with the global flags that apply to it. `remoteFlag` comes from a remote caller. */
export function commandsCarrying({ db, agent, project }: Globals, remoteFlag = ''): ShowStep {
  return (step, language) => {
    const { path } = step;
    const flags = { ...step.flags };
    if (db && path && !NEED_NO_BOARD.includes(path)) flags.db ??= db;
    if (agent && path.startsWith('task ')) flags.agent ??= agent;
    if (project && SCOPED_BY_PROJECT.includes(path) && !flags['all-projects']) flags.project ??= project;
    return asCommand({ ...step, flags }, language, `t2a${remoteFlag}`);
  };
}
