/** The keys that steer the fleet. */

import {
  goesByRequest,
  isClaimed,
  isQueued,
  landingStateOf,
  OPEN_STATUSES,
  type Phrase,
  requestWaitOf,
  type Task,
} from '../../core/index.ts';
import { whyDisabled } from '../actions/perform.ts';
import type { App } from '../app.ts';
import { globalKeys, taskKeys } from '../keys/binding.ts';
import { landQueue, landTask, revertTask } from './landing.ts';
import { hasRunners, startOrStop } from './running.ts';
import { pauseOrResume, sendMessage } from './steering.ts';
import { CANNOT, FLEET, HELP, RUNNING, WORDS } from './wording.ts';

function whyNoBackgroundJob(app: App): Phrase | undefined {
  const { backgroundJob } = app.state;
  return whyDisabled(app) ?? (backgroundJob?.state === 'running' ? CANNOT.busy(backgroundJob.message) : undefined);
}

function whyNoQueue({ state: { overview } }: App): Phrase | undefined {
  if (!overview?.fleet.queue.length) return CANNOT.emptyQueue;
  return overview.projectId === undefined ? CANNOT.oneProject : undefined;
}

function whyNotLand(task: Task): Phrase | undefined {
  if (isQueued(task)) return undefined;
  return landingStateOf(task).kind === 'proposed' ? CANNOT.inRequest(task.id) : CANNOT.notWaiting(task.id);
}

function whyNotRevert(task: Task): Phrase | undefined {
  if (landingStateOf(task).kind !== 'landed') return CANNOT.notLanded(task.id);
  return requestWaitOf(task) && CANNOT.inRequest(task.id);
}

export const FLEET_TASK_KEYS = taskKeys(FLEET.keys, [
  {
    keys: ['M'],
    help: HELP.message,
    hint: ({ task }) => (isClaimed(task) ? WORDS.message : undefined),
    disabled: ({ app, task }) =>
      whyDisabled(app) ?? (OPEN_STATUSES.includes(task.status) ? undefined : CANNOT.nobodyToTell(task.id)),
    run: sendMessage,
  },
  {
    keys: ['S'],
    help: HELP.land,
    hint: ({ task }) => (goesByRequest(task) ? WORDS.propose : WORDS.land),
    disabled: ({ app, task }) => whyNoBackgroundJob(app) ?? whyNotLand(task),
    run: landTask,
  },
  {
    keys: ['R'],
    help: HELP.revert,
    hint: WORDS.revert,
    disabled: ({ app, task }) => whyNoBackgroundJob(app) ?? whyNotRevert(task),
    run: revertTask,
  },
]);

export const FLEET_KEYS = globalKeys(FLEET.keys, [
  {
    keys: ['P'],
    help: HELP.pause,
    hint: ({ app }) => {
      const fleet = app.state.overview?.fleet;
      return fleet?.paused ? WORDS.resume : fleet?.runners.length ? WORDS.pause : undefined;
    },
    disabled: ({ app }) => whyDisabled(app),
    run: pauseOrResume,
  },
  {
    keys: ['W'],
    help: HELP.run,
    // A narrow footer has room for either this hint or undo's, and undo matters more once there is a change to undo.
    hint: ({ app }) => (app.state.past.length ? undefined : hasRunners(app) ? RUNNING.stopHint : RUNNING.startHint),
    disabled: ({ app }) => (hasRunners(app) ? whyDisabled(app) : whyNoBackgroundJob(app)),
    run: startOrStop,
  },
  {
    keys: ['G'],
    help: HELP.landAll,
    hint: ({ app }) => (app.state.overview?.fleet.queue.some(goesByRequest) ? WORDS.proposeAll : WORDS.landAll),
    disabled: ({ app }) => whyNoBackgroundJob(app) ?? whyNoQueue(app),
    run: landQueue,
  },
]);
