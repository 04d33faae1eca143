/** Landing and reverting: the questions that come first, and what is said afterwards. */
import {
  type Card,
  checkRememberedIn,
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
import { CHECK, LAND, REVERT, WORDS } from './wording.ts';

interface Request extends Pick<Question, 'title' | 'subject'> {
  effect: Phrase;
  label: Phrase;
  /** The check that the work was put under. It is shown, and never run: anybody can write to the board. */
  earlierCheck: string | null | undefined;
  go(launcher: Launcher, checkFlag: string[]): void | Promise<void>;
}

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
  const saved: RunSettings = readSavedRun(launcher.workspace.cwd)?.settings ?? {};
  const check = typedCheck ?? saved.check ?? checkRememberedIn(launcher.workspace);
  if (check === undefined && request.earlierCheck) askForCheck(app, request);
  else
    openConfirm(app, {
      title: request.title,
      subject: request.subject,
      warning: saved.push ? LAND.pushes : undefined,
      paragraphs: [request.effect, check === undefined ? CHECK.none : CHECK.is(check)],
      yes: { label: request.label, run: () => request.go(launcher, typedCheck ? [`--check=${typedCheck}`] : []) },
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

function land(app: App, tasks: Pick<Card, 'id' | 'check_line'>[], projectId: number, subject?: Card): void {
  const ids = tasks.map(({ id }) => id);
  confirm(app, {
    title: LAND.title(ids),
    subject,
    effect: LAND.effect,
    label: WORDS.land,
    earlierCheck: tasks.find((task) => task.check_line)?.check_line,
    go: (launcher, checkFlag) =>
      runInBackground(app, launcher, {
        doing: LAND.doing(ids),
        args: ['land', ...checkFlag, ...ids.map(String)],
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

/** The reason comes first, as for every other verb, and stays open under the question in case that is declined. */
export function revertTask({ app, task }: TaskContext): void {
  const ask = (reason: string): void => {
    const prompt = app.top;
    confirm(app, {
      title: REVERT.title,
      subject: task,
      effect: REVERT.effect,
      label: WORDS.revert,
      earlierCheck: task.check_line,
      go(launcher, checkFlag) {
        app.pop(prompt);
        return runInBackground(app, launcher, {
          doing: REVERT.doing(task.id),
          args: ['task', 'revert', String(task.id), `--reason=${reason}`, ...checkFlag],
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
