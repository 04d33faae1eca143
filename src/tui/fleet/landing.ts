/** Landing and reverting: the questions that come first, and what is said afterwards. */
import {
  type Card,
  checkRememberedIn,
  goesByRequest,
  type LandResult,
  type Phrase,
  type Reverted,
  type RunSettings,
  readSavedRun,
} from '../../core/index.ts';
import type { App } from '../app.ts';
import type { AnyContext, TaskContext } from '../keys/binding.ts';
import { openConfirm, type Question } from '../screens/confirm.tsx';
import { openPrompt } from '../screens/prompt.tsx';
import { languageOf } from '../settings.ts';
import { type BackgroundJob, refusalOf, runInBackground } from './background-job.ts';
import type { Answer, Launcher } from './child.ts';
import { CHECK, LAND, PROPOSE, PROPOSE_REVERT, REVERT, WORDS } from './wording.ts';

interface Request extends Pick<Question, 'title' | 'subject'> {
  effect: Phrase;
  label: Phrase;
  pr: boolean;
  /**
   * The check command that the work was first run with. It is only shown, and never run, because anybody who can write
   * to the board could have set it.
   */
  earlierCheck: string | null | undefined;
  go(launcher: Launcher, flags: string[]): void | Promise<void>;
}

const savedSettings = ({ state: { launcher } }: App): RunSettings =>
  (launcher && readSavedRun(launcher.workspace.cwd)?.settings) ?? {};

/** Work that was done under `--pr` is proposed even if that flag was not saved. */
const byRequest = (app: App, tasks: readonly Pick<Card, 'destination' | 'pr_url'>[]): boolean =>
  savedSettings(app).pr === true || tasks.some(goesByRequest);

function askForCheck(app: App, request: Request): void {
  const { earlierCheck } = request;
  openPrompt(app, {
    title: CHECK.title,
    quote: earlierCheck ? CHECK.earlier(earlierCheck)[languageOf(app.state.settings, app.env)] : '',
    placeholder: CHECK.placeholder,
    required: CHECK.required,
    oneLine: true,
    verb: WORDS.next,
    action: (typedCheck) => ({
      run: () => app.update({ typedCheck }),
      notice: () => CHECK.kept,
      onDone() {
        app.pop();
        confirm(app, request);
      },
    }),
  });
}

/** Says which check will run, and asks for one first if the work needs one and none is known. */
function confirm(app: App, request: Request): void {
  const { launcher, typedCheck } = app.state;
  if (!launcher) return;
  const saved = savedSettings(app);
  const check = typedCheck ?? saved.check ?? checkRememberedIn(launcher.workspace);
  const flags = [...(typedCheck ? [`--check=${typedCheck}`] : []), ...(request.pr ? ['--pr'] : [])];
  if (check === undefined && request.earlierCheck) askForCheck(app, request);
  else
    openConfirm(app, {
      title: request.title,
      subject: request.subject,
      warning: request.pr ? (saved.autoMerge ? PROPOSE.merges : undefined) : saved.push ? LAND.pushes : undefined,
      paragraphs: [request.effect, check === undefined ? CHECK.none : CHECK.is(check)],
      yes: { label: request.label, run: () => request.go(launcher, flags) },
      edit: { label: CHECK.change, run: () => askForCheck(app, request) },
    });
}

function landingOutcome(answer: Answer<LandResult>): BackgroundJob {
  if (answer.ok) return { message: LAND.outcome(answer.data), state: 'succeeded' };
  const { details } = answer.error;
  return details?.landed
    ? { message: LAND.outcome(details as unknown as LandResult), state: 'failed' }
    : refusalOf(answer);
}

function land(
  app: App,
  tasks: Pick<Card, 'id' | 'check_line' | 'destination' | 'pr_url'>[],
  projectId: number,
  subject?: Card,
): void {
  const ids = tasks.map(({ id }) => id);
  const pr = byRequest(app, tasks);
  const say = pr ? PROPOSE : LAND;
  confirm(app, {
    title: say.title(ids),
    subject,
    effect: say.effect,
    label: pr ? WORDS.propose : WORDS.land,
    pr,
    earlierCheck: tasks.find((task) => task.check_line)?.check_line,
    go: (launcher, flags) =>
      runInBackground(app, launcher, {
        doing: say.doing(ids),
        args: ['land', ...flags, ...ids.map(String)],
        projectId,
        outcome: landingOutcome,
      }),
  });
}

export function landTask({ app, task }: TaskContext): void {
  land(app, [task], task.project_id, task);
}

/** Lands the tasks that the person was asked about, and none that has joined the queue since. */
export function landQueue({ app }: AnyContext): void {
  const { projectId, fleet } = app.state.overview ?? {};
  if (fleet && projectId !== undefined) land(app, fleet.queue, projectId);
}

const revertOutcome = (answer: Answer<Reverted>): BackgroundJob =>
  answer.ok ? { message: REVERT.outcome(answer.data), state: 'succeeded' } : refusalOf(answer);

/**
 * Asks for the reason first, as other verbs do. That prompt stays open under the confirmation, so that declining does
 * not lose the text.
 */
export function revertTask({ app, task }: TaskContext): void {
  const ask = (reason: string): void => {
    const prompt = app.top;
    const pr = byRequest(app, [task]);
    confirm(app, {
      title: REVERT.title,
      subject: task,
      effect: pr ? PROPOSE_REVERT : REVERT.effect,
      label: pr ? WORDS.propose : WORDS.revert,
      pr,
      earlierCheck: task.check_line,
      go(launcher, flags) {
        app.pop(prompt);
        return runInBackground(app, launcher, {
          doing: REVERT.doing(task.id),
          args: ['task', 'revert', String(task.id), `--reason=${reason}`, ...flags],
          projectId: task.project_id,
          outcome: revertOutcome,
        });
      },
    });
  };
  openPrompt(app, {
    title: REVERT.title,
    subject: task,
    placeholder: REVERT.reason,
    required: REVERT.required,
    verb: WORDS.next,
    action: (reason) => ({ run: () => {}, notice: () => REVERT.kept, onDone: () => ask(reason) }),
  });
}
