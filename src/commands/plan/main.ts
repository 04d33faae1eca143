/** `t2a plan` in this process: its flags, its questions and its screen. It is a bundle of its own. */

import path from 'node:path';
import {
  type AgentList,
  asT2aError,
  documentNamed,
  type ImportResult,
  installedAgents,
  isT2aError,
  LIMITS,
  loadImporter,
  type Phrase,
  type Plan,
  PlanFile,
  Planner,
  type PlanRequest,
  plainLine,
  plainText,
  plannersFor,
  processLauncher,
  type RunSetting,
  readSavedRun,
  runEditor,
  SYSTEM_CLOCK,
  T2aError,
  Watchdog,
} from '../../core/index.ts';
import { LiveLines } from '../run/live-lines.ts';
import type { Context } from '../shell/context.ts';
import type { Output } from '../shell/output/output.ts';
import { runnerClientOf } from '../shell/runner-client.ts';
import { onStopSignals } from '../shell/signals.ts';
import { isTerminal, readBytes } from '../shell/stdio.ts';
import { ask } from './ask.ts';
import { drawPlan } from './drawing.ts';
import * as say from './wording.ts';

type Text = string | undefined;

export interface PlanFlags extends Record<'request' | 'with' | 'goal' | 'out' | 'encoding' | 'timeout', Text> {
  yes: boolean;
  args: string[];
  off: RunSetting[];
}

interface Drafted {
  plan: Plan;
  text: string;
}

const here = (): { env: NodeJS.ProcessEnv; cwd: string } => ({ env: process.env, cwd: process.cwd() });

/** Asks for what the flags leave out, if there is someone to ask. */
type Asker = ((question: Phrase) => Promise<Text>) | undefined;

async function requestFrom({ request, goal, encoding, args }: PlanFlags, asker: Asker): Promise<PlanRequest> {
  if (args[0]?.startsWith('-') === false) throw new T2aError('USAGE', say.NEEDS_QUOTES);
  const given = request ?? (goal === undefined ? await asker?.(say.ASK_GOAL) : undefined);
  const from = given === '-' ? await readBytes(LIMITS.textBytes) : given && documentNamed(here(), given);
  if (given && from) {
    const { readPlannedDocument } = await loadImporter();
    return { goal, document: readPlannedDocument(given === '-' ? 'stdin' : path.basename(given), from, encoding) };
  }
  if (given && goal !== undefined) throw new T2aError('USAGE', say.TWO_GOALS);
  if (!(given ?? goal)?.trim()) throw new T2aError('USAGE', say.NO_GOAL);
  return { goal: given ?? goal, document: undefined };
}

async function agentsFrom(flags: PlanFlags, asker: Asker): Promise<AgentList> {
  const named = plannersFor(here(), flags.with, flags.args, flags.off);
  if (named) return named;
  const installed = installedAgents(here());
  const answer = installed.length > 0 ? await asker?.(say.askAgent(installed)) : undefined;
  const chosen = answer === undefined ? undefined : plannersFor(here(), answer || installed[0], flags.args);
  if (!chosen) throw new T2aError('USAGE', say.noAgent(installed[0] ?? 'claude'));
  return chosen;
}

/** The tasks are on the board by now, so settings that cannot be read are left for `t2a run` to explain. */
function hasSavedAgent(): boolean {
  try {
    const saved = readSavedRun(process.cwd())?.settings;
    return (saved?.with ?? saved?.command) !== undefined;
  } catch {
    return true;
  }
}

/** One plan, from its first draft to the person's answer. */
class Dialogue {
  readonly #planner: Planner<Drafted>;
  readonly #file: PlanFile;
  readonly #output: Output;
  readonly #stop: AbortSignal;
  /** Undefined while the file has faults that the person has yet to mend. */
  plan: Plan | undefined;
  #text = '';
  #live: LiveLines | undefined;

  constructor(planner: Planner<Drafted>, file: PlanFile, output: Output, stop: AbortSignal) {
    this.#planner = planner;
    this.#file = file;
    this.#output = output;
    this.#stop = stop;
  }

  tell(news: string): void {
    if (this.#live?.areShown) this.#live.writeAbove({ data: null, text: () => plainText(news) });
    else void this.#output.write(`${plainText(news)}\n`, 'stderr');
  }

  /** Shows what the agent is doing until it has written the plan, and then saves and draws that. */
  async waitFor(drafting: () => Promise<Drafted>): Promise<void> {
    const [planner, output, startedAt] = [this.#planner, this.#output, Date.now()];
    const screen = await output.screen();
    const status = (): string =>
      screen.translate(say.planning(planner.agent.name, Date.now() - startedAt, planner.capture.lastLine));
    const isWatched = isTerminal('stdout') && !output.json;
    const live = new LiveLines(output, isWatched ? { lines: () => [status()], changing: () => true } : undefined);
    this.#live = live;
    await this.#show(await drafting().finally(() => live.end()), planner.lastWords);
  }

  async #show({ plan, text }: Drafted, remarks = ''): Promise<void> {
    this.#file.save(plan.title, text);
    this.plan = plan;
    this.#text = text;
    if (this.#output.json) return;
    const { agent, request } = this.#planner;
    const about = { file: this.#file.path, agent: agent.name, remarks, document: request.document?.name ?? '' };
    await this.#output.write(`${drawPlan(await this.#output.screen(), plan, about)}\n`);
  }

  /** Checks and draws the file again if the person has changed it, in our editor or in any other. */
  async #followEdit(): Promise<boolean> {
    const edited = this.#file.takeEdit();
    if (edited === undefined) return false;
    const { request, mask } = this.#planner;
    const { checkDraft } = await loadImporter();
    const checked = checkDraft(mask.text(edited), {
      document: request.document,
      isFromPlanner: false,
      now: Date.now(),
    });
    if ('faults' in checked) {
      this.plan = undefined;
      this.#text = edited;
      for (const fault of checked.faults) this.tell(fault[this.#output.language]);
    } else await this.#show(checked);
    return true;
  }

  /** Resolves to whether the person accepts the plan as it was last drawn. */
  async agree(): Promise<boolean> {
    const { language } = this.#output;
    for (;;) {
      const answer = await ask(this.#output, this.plan ? say.ASK_TO_ACCEPT : say.ASK_TO_MEND, this.#stop);
      if (answer === undefined || /^(n|no|q|quit|否|不)$/i.test(answer)) return false;
      const isYes = /^(y|yes|ok|是|好)$/i.test(answer);
      const isEdit = /^(e|edit|编辑)$/i.test(answer);
      const failure = isEdit ? await runEditor(this.#file.path, process.env) : undefined;
      if (failure) this.tell(failure[language]);
      const wasEdited = await this.#followEdit();
      if (isYes && !wasEdited && this.plan) return true;
      // A single letter is probably a typing mistake, so the agent is not asked to revise the plan for it.
      if (isYes || isEdit || answer.length < 2) continue;
      await this.waitFor(() => this.#planner.revise(this.#text, answer)).catch(async (error: unknown) => {
        if (!isT2aError(error, 'RUN_FAILED') || this.#stop.aborted) throw error;
        await this.#output.fail(error);
        this.tell(say.PLAN_STANDS[language]);
      });
    }
  }
}

export async function planWithAgent(
  flags: PlanFlags,
  { invocation, output }: Context,
  importPlan: (file: string) => Promise<ImportResult>,
): Promise<void> {
  const canAsk = isTerminal('stdin') && isTerminal('stdout') && !output.json && flags.request !== '-';
  const asker: Asker = canAsk ? (question): Promise<Text> => ask(output, question) : undefined;
  const file = new PlanFile(here(), flags.out);
  const request = await requestFrom(flags, asker);
  const agents = await agentsFrom(flags, asker);
  const { checkDraft } = await loadImporter();
  const project = invocation.workspace.project?.value;
  const client = await runnerClientOf(invocation);
  const boardEnv = { ...client.childEnv, ...(project && { T2A_PROJECT: project }) };
  const watchdog = new Watchdog();
  const { stop, kill, close } = onStopSignals();
  const planner: Planner<Drafted> = await Planner.open<Drafted>({
    ...{ ...here(), agents, request, client, boardEnv, stop, timeout: flags.timeout },
    language: output.language,
    t2aPath: path.join(invocation.installFolder, 'bin', 't2a'),
    clock: SYSTEM_CLOCK,
    launch: processLauncher(watchdog, kill),
    check: (draft, document) => checkDraft(draft, { document, isFromPlanner: true, now: Date.now() }),
    tell: (news) => dialogue.tell(news),
  });
  const dialogue = new Dialogue(planner, file, output, stop);
  let isAccepted = flags.yes;
  try {
    await dialogue.waitFor(() => planner.draft());
    if (canAsk) isAccepted ||= await dialogue.agree();
  } finally {
    await planner.close();
    watchdog.close();
    close();
  }

  const data = { path: file.path, ...dialogue.plan, remarks: planner.lastWords };
  const later = say.importLater(file.path, invocation.globals.project);
  if (!isAccepted && canAsk)
    return output.reply({ data, text: ({ translate }) => translate(say.NOT_ADDED), hint: later });
  if (!isAccepted) throw new T2aError('CONFIRM_REQUIRED', { message: say.NEEDS_AGREEMENT, hint: later }, data);
  const imported = await importPlan(file.path).catch((error: unknown) => {
    const { code, wording, details } = asT2aError(error);
    throw new T2aError(code, { ...wording, hint: say.thenImport(wording.hint, later) }, { ...details, ...data });
  });
  // The import also counts the epic that holds the plan's tasks.
  const added = Math.min(imported.inserted, dialogue.plan?.tasks.length ?? 0);
  const notes = [
    ...imported.warnings.map(({ where, message }) => `${where}: ${message}`),
    imported.numbering ?? [],
  ].flat();
  await output.reply({
    data: { ...data, imported },
    text: ({ translate }) => [translate(say.added(added)), ...notes.map((note) => plainLine(note))].join('\n'),
    hint: say.runNext(hasSavedAgent(), invocation.globals.project),
  });
}
