/** The questions of `t2a init`, and its trial. It is a bundle of its own. */

import {
  acceptedSettings,
  checkAgents,
  checkRequests,
  FirstRunTrial,
  firstSettings,
  isOnGitHub,
  isT2aError,
  type Phrase,
  plainLine,
  plainText,
  processLauncher,
  type RunSettings,
  readSavedRun,
  runSettingLines,
  SYSTEM_CLOCK,
  saveRunSettings,
  settingsToSave,
  suggestsFlag,
  T2aError,
  type TrialFailure,
  Watchdog,
} from '../../core/index.ts';
import { ask } from '../plan/ask.ts';
import { savedIn } from '../run/wording.ts';
import type { Output, Reply } from '../shell/output/output.ts';
import type { Screen } from '../shell/output/screen.ts';
import { onStopSignals } from '../shell/signals.ts';
import * as say from './wording.ts';

const LINES_OF_OUTPUT = 8;

const here = (): { env: NodeJS.ProcessEnv; cwd: string } => ({ env: process.env, cwd: process.cwd() });

const isYes = (answer: string): boolean => /^(y|yes|ok|是|好)$/i.test(answer);
const isNone = (answer: string): boolean => /^(n|no|none|无|否)$/i.test(answer);

/** A runner's refusal may suggest `--into`, which `init` does not have. */
function throwWithOwnHint(error: unknown): never {
  if (!isT2aError(error) || !suggestsFlag(error.wording.hint, 'into')) throw error;
  throw new T2aError(error.code, { ...error.wording, hint: say.PUSH_OR_LAND });
}

/**
 * Turns what `init` found into settings that have passed the trial. With `--yes` it asks nothing, and a failure is an
 * error.
 */
class Interview {
  readonly #trial: FirstRunTrial;
  readonly #output: Output;
  readonly #stop: AbortSignal;
  readonly #asks: boolean;
  #settings: RunSettings = {};
  /**
   * The setup line that the lock files suggest. It is saved only if the person changes it, so that it goes on following
   * those files.
   */
  #foundSetup: string | undefined;

  constructor(trial: FirstRunTrial, output: Output, stop: AbortSignal, asks: boolean) {
    this.#trial = trial;
    this.#output = output;
    this.#stop = stop;
    this.#asks = asks;
  }

  /** Resolves to undefined if there is no agent. */
  async hold(): Promise<RunSettings | undefined> {
    const saved = await this.#saved();
    const { setup, check } = await this.#trial.findLines();
    this.#foundSetup = setup;
    this.#settings = firstSettings(here(), saved, check);
    if (this.#asks) await this.#untilValid(() => this.#askAgents());
    else checkAgents(here(), this.#settings);
    if (this.#settings.with === undefined && !this.#settings.command) return undefined;
    if (this.#asks) {
      await this.#askLine('check');
      if (this.#settings.setup ?? setup) await this.#askLine('setup');
      if (this.#settings.worktree !== false) await this.#untilValid(() => this.#askLanding());
    }
    await this.#tryLines();
    if (
      this.#asks &&
      this.#settings.submit &&
      this.#settings.check &&
      isNone(await this.#ask(say.ASK_TO_KEEP_REVIEWING))
    )
      this.#settings.submit = undefined;
    return settingsToSave(this.#settings);
  }

  async #ask(question: Phrase): Promise<string> {
    const answer = await ask(this.#output, question, this.#stop);
    if (answer === undefined) throw new T2aError('RUN_FAILED', say.STOPPED);
    return answer;
  }

  async #tell(line: (screen: Screen) => string): Promise<void> {
    if (!this.#output.json) await this.#output.write(`${line(await this.#output.screen())}\n`);
  }

  /** A question that refuses its answer says why, and is asked again. */
  async #untilValid(question: () => Promise<void>): Promise<void> {
    for (;;) {
      try {
        return await question();
      } catch (error) {
        if (!isT2aError(error) || error.wording === say.STOPPED) throw error;
        await this.#output.fail(error);
      }
    }
  }

  /**
   * Settings that came with the repository are run only after the person has seen them, so `--yes` does not accept
   * them.
   */
  async #saved(): Promise<RunSettings> {
    try {
      return acceptedSettings(here(), { given: {} });
    } catch (error) {
      if (!isT2aError(error, 'CONFIRM_REQUIRED')) throw error;
      if (!this.#asks)
        throw new T2aError(error.code, { ...error.wording, hint: say.ACCEPT_IN_TERMINAL }, error.details);
      await this.#tell(({ translate }) => `\n${plainText(translate(error.wording.message))}`);
      const shown = readSavedRun(process.cwd())?.settings ?? {};
      for (;;) {
        const answer = await this.#ask(say.ASK_TO_TRUST);
        if (isYes(answer) || isNone(answer)) return isYes(answer) ? shown : {};
      }
    }
  }

  async #askAgents(): Promise<void> {
    const { with: offered, command } = this.#settings;
    const answer = await this.#ask(say.askAgents(offered ?? command?.join(' ')));
    const isKept = answer === '' || isYes(answer) || answer === offered;
    const chosen = isKept ? {} : { with: isNone(answer) ? undefined : answer, command: undefined };
    checkAgents(here(), { ...this.#settings, ...chosen });
    Object.assign(this.#settings, chosen);
  }

  async #askLine(name: TrialFailure['step']): Promise<void> {
    const offered = this.#settings[name] ?? (name === 'setup' ? this.#foundSetup : undefined);
    this.#setLine(name, await this.#ask(say.askLine(name, offered)));
  }

  /** Someone who types "yes" accepts the offered line. They do not mean the `yes` program, which would never end. */
  #setLine(name: TrialFailure['step'], answer: string): void {
    if (answer === '' || isYes(answer)) return;
    const none = name === 'setup' ? '' : undefined;
    this.#settings[name] = isNone(answer) ? none : answer;
  }

  async #askLanding(): Promise<void> {
    const { pr: offered = false } = this.#settings;
    if (!offered && !(await isOnGitHub(this.#trial.repository, this.#settings))) return;
    const answer = await this.#ask(say.askLanding(offered));
    if (answer !== '' && !isYes(answer) && !/^(l|land|p|pr|pull requests?)$/i.test(answer)) return this.#askLanding();
    const pr = /^[lp]/i.test(answer) ? /^p/i.test(answer) : offered;
    if (pr) await checkRequests(this.#trial.repository, this.#settings).catch(throwWithOwnHint);
    if (pr !== offered || /^l/i.test(answer))
      Object.assign(this.#settings, pr ? { pr, land: undefined } : { land: true, pr: undefined, autoMerge: undefined });
  }

  async #tryLines(): Promise<void> {
    while (this.#settings.check || (this.#settings.setup ?? this.#foundSetup)) {
      await this.#tell(({ translate }) => translate(say.TRYING));
      const failure = await this.#trial.run(this.#settings, (line) =>
        this.#tell(({ paint }) => paint.dim(`  $ ${plainLine(line)}`)),
      );
      if (!failure) return this.#tell(({ paint, translate }) => `${paint.green(translate(say.PASSED))}\n`);
      if (!this.#asks) throw new T2aError('RUN_FAILED', say.notSaved(failure), { ...failure });
      const end = plainText(failure.output).trimEnd().split('\n').slice(-LINES_OF_OUTPUT);
      await this.#tell(({ paint, translate }) =>
        [
          ...end.map((line) => paint.dim(`    ${plainLine(line, 200)}`)),
          paint.red(translate(say.failed(failure))),
        ].join('\n'),
      );
      const answer = await this.#ask(say.askCorrection(failure.step));
      if (/^(k|keep)$/i.test(answer)) return;
      if (/^(s|setup)$/i.test(answer)) await this.#askLine('setup');
      else this.#setLine(failure.step, answer);
    }
  }
}

/**
 * `tied` reports how `init` tied the repository to a project. A person who only wants a board needs no git and no
 * agent, so lacking them is an error only with `--yes`.
 */
export async function chooseSettings(
  tied: { data: object; text: (screen: Screen) => string },
  yes: boolean,
  output: Output,
): Promise<Reply> {
  if (!output.json) await output.write(`${tied.text(await output.screen())}\n`);
  const lacking = (error: T2aError): Reply => {
    if (yes) throw error;
    const { message, hint } = error.wording;
    return { data: tied.data, text: ({ translate }) => plainText(translate(message)), hint };
  };
  const watchdog = new Watchdog();
  const { stop, kill, close } = onStopSignals();
  try {
    const processes = { stop, clock: SYSTEM_CLOCK, launch: processLauncher(watchdog, kill) };
    const trial = await FirstRunTrial.open({ ...here(), ...processes, language: output.language }).catch(
      (error: unknown) => {
        if (!isT2aError(error)) throw error;
        return new T2aError(error.code, say.needsRepository(error.wording.message));
      },
    );
    if (!(trial instanceof FirstRunTrial)) return lacking(trial);
    const settings = await new Interview(trial, output, stop, !yes).hold();
    stop.throwIfAborted();
    if (!settings) return lacking(new T2aError('USAGE', say.NO_AGENT));
    const { path, run } = saveRunSettings(here(), settings);
    const notes = settings.submit ? [settings.check ? say.WAITS_FOR_REVIEW : say.NO_CHECK] : [];
    return {
      data: { ...tied.data, run },
      text: ({ translate }) =>
        [translate(savedIn(plainLine(path))), runSettingLines(run), ...notes.map(translate)].join('\n'),
      hint: say.PLAN_NEXT,
    };
  } catch (error) {
    throw stop.aborted ? new T2aError('RUN_FAILED', say.STOPPED) : error;
  } finally {
    watchdog.close();
    close();
  }
}
