/** Starting a runner that outlives the board, and stopping the project's runners. */
import {
  describeStop,
  joinHints,
  type Phrase,
  phrase,
  type RunEvent,
  readSavedRun,
  runSettingLines,
  stopRunners,
} from '../../core/index.ts';
import { perform } from '../actions/perform.ts';
import type { App } from '../app.ts';
import type { AnyContext } from '../keys/binding.ts';
import { openConfirm } from '../screens/confirm.tsx';
import { type BackgroundJob, refusalOf, runInBackground } from './background-job.ts';
import type { Answer } from './child.ts';
import { CANNOT, RUNNING } from './wording.ts';

const verbatim = (words: string): Phrase => phrase(words, words);

function startOutcome(answer: Answer<{ runner: string | null; events: RunEvent[] }>): BackgroundJob {
  if (!answer.ok) return refusalOf(answer);
  const { runner, events } = answer.data;
  const cautions = events.flatMap((event) => (event.event === 'caution' ? verbatim(event.message) : []));
  return { message: [runner ? RUNNING.started : RUNNING.ended, ...cautions].reduce(joinHints), state: 'succeeded' };
}

/** Settings that came with the repository are not accepted here: the command refuses them, and says how to accept them. */
function askToStart(app: App): void {
  const { launcher, overview } = app.state;
  const projectId = overview?.projectId;
  if (!launcher) return;
  const saved = readSavedRun(launcher.workspace.cwd)?.settings;
  if (!saved?.with && !saved?.command?.length) app.notify(RUNNING.noSettings, 'danger');
  else if (projectId === undefined) app.notify(CANNOT.oneProject, 'danger');
  else {
    // The saved setting `once` cannot be combined with `--watch`.
    const args = ['run', '--detach', ...(saved.once ? [] : ['--watch'])];
    const job = { doing: RUNNING.starting, args, projectId, hasOwnName: true, outcome: startOutcome };
    openConfirm(app, {
      title: RUNNING.startTitle,
      paragraphs: [RUNNING.startEffect, ...runSettingLines(saved).split('\n').map(verbatim)],
      yes: { label: RUNNING.start, run: () => runInBackground(app, launcher, job) },
    });
  }
}

function askToStop(app: App): void {
  const { overview, scope } = app.state;
  const input = scope.allProjects ? scope : { project: overview?.projectName };
  const stop = (now: boolean) => (): Promise<void> =>
    perform(app, { run: () => stopRunners(app.session, { ...input, now }), notice: describeStop });
  openConfirm(app, {
    title: RUNNING.stopTitle,
    paragraphs: [RUNNING.stopEffect],
    yes: { label: RUNNING.stop, run: stop(false) },
    edit: { label: RUNNING.stopNow, run: stop(true) },
  });
}

export const hasRunners = (app: App): boolean => Boolean(app.state.overview?.fleet.runners.length);

export const startOrStop = ({ app }: AnyContext): void => (hasRunners(app) ? askToStop(app) : askToStart(app));
