/** A background job is a landing, a revert or the start of a runner, which goes on while the person keeps working. */
import { asT2aError, type ErrorDocument, type Phrase, phrase } from '../../core/index.ts';
import type { App } from '../app.ts';
import { languageOf } from '../settings.ts';
import { type Answer, type Launcher, runT2a } from './child.ts';
import { BACKGROUND_JOB } from './wording.ts';

export interface BackgroundJob {
  /** What the job is doing or, once it has ended, its outcome. */
  message: Phrase;
  state: 'running' | 'succeeded' | 'failed';
}

export interface Job<Data> {
  doing: Phrase;
  /** The command and its flags. */
  args: string[];
  projectId: number;
  /** A runner names its workers after their agent, and not after the person who started it. */
  hasOwnName?: boolean;
  outcome(answer: Answer<Data>): BackgroundJob;
}

/** The command has already put its words into the board's language. */
export function refusalOf({ error, hint }: ErrorDocument): BackgroundJob {
  const said = [error.message, hint].filter(Boolean).join(' ');
  return { message: phrase(said, said), state: 'failed' };
}

/** Runs the job, and never rejects. The outcome shows as a notice until the next key, and stays in the fleet view. */
export async function runInBackground<Data>(app: App, launcher: Launcher, job: Job<Data>): Promise<void> {
  app.update({ backgroundJob: { message: job.doing, state: 'running' } });
  const caller = job.hasOwnName ? [] : [`--agent=${app.session.caller}`];
  const args = ['--project', String(job.projectId), ...caller, ...job.args];
  const backgroundJob = await runT2a<Data>(launcher, args, languageOf(app.state.settings, app.env))
    .then(job.outcome)
    .catch((error): BackgroundJob => ({ message: asT2aError(error).wording.message, state: 'failed' }));
  app.update({ backgroundJob });
  if (backgroundJob.state === 'failed') app.notify(BACKGROUND_JOB.seeFleet(backgroundJob.message), 'danger');
  else app.notify(backgroundJob.message);
  app.refresh();
}
