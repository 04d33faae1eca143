/** A planner's way from a request to a checked plan. It has no task and no claim, and it leaves the board alone. */

import { randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { LIMITS } from '../../base/model.ts';
import type { Mask } from '../../base/text/mask.ts';
import type { Phrase, Wording } from '../../base/text/phrase.ts';
import type { Conversation } from '../../board/runs/conversation.ts';
import { UNKNOWN_USAGE } from '../../board/runs/usage.ts';
import { withoutGitRedirection } from '../../git/run.ts';
import { withRunnerCopy } from '../../store/workspace/environment.ts';
import { absolutePath } from '../../store/workspace/workspace.ts';
import type { AgentContext, AgentEnd } from '../agents/command.ts';
import { billingNotes, withoutAgentVariables } from '../agents/inherited.ts';
import { type Agent, type AgentList, runAgent } from '../agents/named.ts';
import { withoutLink } from '../agents/sandbox/bounds.ts';
import type { RunnerClient } from '../client.ts';
import type { RunnerContext } from '../context.ts';
import { timerLength } from '../landing/options.ts';
import { maskFor, maskingOutput } from '../masking.ts';
import { Capture } from '../output/capture.ts';
import { lineRunner } from '../shell-line.ts';
import type { Repository } from '../worktrees/repository.ts';
import { cloneForPlanner, copyForPlanner, type PlannersFolder, repositoryToClone } from './folder.ts';
import { keepInNewFile } from './plan-file.ts';
import { type Feedback, feedbackPrompt, type PlannersFiles, type PlanRequest, planPromptFor } from './prompt.ts';
import * as say from './wording.ts';

export interface PlannerOptions<Checked>
  extends Pick<RunnerContext, 'cwd' | 'env' | 'language' | 'clock' | 'launch' | 't2aPath'> {
  agents: AgentList;
  request: PlanRequest;
  timeout: string | undefined;
  client: RunnerClient;
  /** The variables with which the planner can read the board. */
  boardEnv: Record<string, string>;
  stop: AbortSignal;
  /** The importer's check of a draft. It is given the document as the planner saw it, with its secrets masked. */
  check(draft: string, document: PlanRequest['document']): Checked | { faults: Phrase[] };
  tell(news: string): void;
}

const MOST_DRAFT_BYTES = 8 * LIMITS.textBytes;

export class Planner<Checked extends object> {
  readonly request: PlanRequest;
  readonly mask: Mask;
  readonly capture: Capture;
  /** What the agent said at the end of its last turn. */
  lastWords = '';
  readonly #options: PlannerOptions<Checked>;
  readonly #repository: Repository | undefined;
  readonly #timeoutMs: number;
  /** The first is in use, and the others are spares. */
  #agents: AgentList;
  #place: { folder: PlannersFolder; files: PlannersFiles } | undefined;
  #conversation: Conversation | null = null;
  readonly #told = new Set<string>();

  static async open<Checked extends object>(options: PlannerOptions<Checked>): Promise<Planner<Checked>> {
    if (options.env.T2A_PLAN_FILE) throw new T2aError('NOT_ALLOWED', say.ALREADY_PLANNING);
    const env = withoutGitRedirection(withoutAgentVariables(options.env));
    const repository = await repositoryToClone({ env, cwd: options.cwd });
    const mask = await maskFor(env, options.cwd, options.client);
    return new Planner({ ...options, env }, repository, mask);
  }

  private constructor(options: PlannerOptions<Checked>, repository: Repository | undefined, mask: Mask) {
    const { goal, document } = options.request;
    this.#options = options;
    this.#repository = repository;
    this.#agents = options.agents;
    this.#timeoutMs = timerLength(options.timeout ?? '1h', 'timeout', 1);
    this.mask = mask;
    this.request = {
      goal: goal && mask.text(goal),
      // The text is masked whole, since a key may take several lines.
      document: document && { ...document, lines: mask.text(document.lines.join('\n')).split('\n') },
    };
    this.capture = new Capture(absolutePath(options, `~/.t2a/plans/output/${randomUUID().slice(0, 8)}.log`));
  }

  get agent(): Agent {
    return this.#agents[0];
  }

  /** Asks the agent to write the first plan. */
  draft(): Promise<Checked> {
    return this.#withSpares(undefined, undefined);
  }

  /**
   * Asks the agent to change the plan, in the same conversation. `plan` is its present text, which the person may have
   * edited.
   */
  revise(plan: string, change: string): Promise<Checked> {
    return this.#withSpares(this.mask.text(plan), { change });
  }

  /** The folder lasts until now, because a conversation can be carried on only where it began. */
  async close(): Promise<void> {
    this.capture.close();
    await this.#place?.folder.remove().catch(() => {});
  }

  #tellOnce(news: string): void {
    if (!this.#told.has(news)) this.#options.tell(this.mask.text(news));
    this.#told.add(news);
  }

  async #withSpares(plan: string | undefined, feedback: Feedback | undefined): Promise<Checked> {
    for (;;) {
      const result = await this.#takeSteps(plan, feedback);
      if (!(result instanceof T2aError)) return result;
      const [, spare, ...rest] = this.#agents;
      if (!spare || this.#options.stop.aborted) throw result;
      this.#options.tell(say.turningTo(result.wording.message, spare.name)[this.#options.language]);
      this.#agents = [spare, ...rest];
      this.#conversation = null;
    }
  }

  /** The steps are prepare, agent, collect and check. A draft with faults goes round once more. */
  async #takeSteps(plan: string | undefined, asked: Feedback | undefined): Promise<Checked | T2aError> {
    const { check, tell, language } = this.#options;
    const files = await this.#prepare(plan);
    for (let feedback = asked; ; ) {
      const end = await this.#runAgent(feedback);
      const draft = this.#collect(files);
      const failure = this.#failureOf(end);
      if (failure) return this.#giveUp(failure, draft === plan ? undefined : draft);
      const checked = draft ? check(draft, this.request.document) : { faults: [say.NOTHING_WRITTEN] };
      if (!('faults' in checked)) return checked;
      const { name } = this.agent;
      if (feedback !== asked)
        return this.#giveUp(draft ? say.refused(name, checked.faults) : say.wroteNothing(name, this.lastWords), draft);
      tell(say.sendingBack(name, checked.faults)[language]);
      feedback = checked;
    }
  }

  /** Makes the folder, and puts the document and the plan so far in it. */
  async #prepare(plan: string | undefined): Promise<PlannersFiles> {
    const { language, env, launch, clock, stop } = this.#options;
    if (!this.#place) {
      this.capture.open(language);
      const runLine = lineRunner({ env, launch, clock, stop, timeoutMs: this.#timeoutMs });
      const folder = await (this.#repository
        ? cloneForPlanner(this.#repository, runLine)
        : copyForPlanner(this.#options));
      // Every sandbox lets an agent write in the folder where it starts, so the plan needs no permission of its own.
      const own = mkdtempSync(path.join(folder.cwd, 't2a-plan-'));
      this.#place = { folder, files: { plan: path.join(own, 'plan.md'), document: path.join(own, 'document.txt') } };
      if (folder.lacksFiles) this.#tellOnce(say.NOT_COPIED[language]);
    }
    for (const note of billingNotes([this.agent], env)) this.#tellOnce(note[language]);
    const { files } = this.#place;
    const own = withoutLink(path.dirname(files.plan));
    rmSync(own, { recursive: true, force: true });
    mkdirSync(own, { recursive: true });
    if (this.request.document) writeFileSync(files.document, `${this.request.document.lines.join('\n')}\n`);
    if (plan !== undefined) writeFileSync(files.plan, plan);
    return files;
  }

  async #runAgent(feedback: Feedback | undefined): Promise<AgentEnd> {
    const { boardEnv, language, stop, launch, ...shared } = this.#options;
    const { folder, files } = this.#place as { folder: PlannersFolder; files: PlannersFiles };
    const { mask, capture } = this;
    const context: AgentContext = {
      ...{ ...shared, language, mask, git: folder.git },
      client: { childEnv: boardEnv },
      settings: { check: undefined, idleMs: undefined },
      launch: maskingOutput(launch, mask),
      emit: (event) => 'message' in event && this.#tellOnce(String(event.message)),
    };
    // With `T2A_PLAN_FILE` set, t2a refuses every change to the board.
    const own = withRunnerCopy({ ...boardEnv, T2A_AGENT: 'planner', T2A_PLAN_FILE: files.plan });
    const env = { ...shared.env, ...own, PWD: folder.cwd };
    // The brief is given each time, since a script remembers nothing and a conversation may turn out to be lost.
    const prompt = [planPromptFor(this.request, files, language), feedback && feedbackPrompt(feedback, files, language)]
      .filter(Boolean)
      .join('\n');
    const options = { cwd: folder.cwd, env, timeoutMs: this.#timeoutMs, stop };
    const end = await runAgent(this.agent, { context, capture, taskId: null, prompt, options }, this.#conversation);
    if (end.conversation) this.#conversation = { id: end.conversation, usage: end.statedUsage ?? UNKNOWN_USAGE };
    this.lastWords = [end.result, this.#collect(files) ? '' : end.question].filter(Boolean).join('\n');
    return end;
  }

  /** A link is not followed, since it could lead t2a to a file that the agent's sandbox keeps from it. */
  #collect({ plan }: PlannersFiles): string | undefined {
    const isThere = lstatSync(path.dirname(plan), { throwIfNoEntry: false })?.isDirectory();
    const found = isThere ? lstatSync(plan, { throwIfNoEntry: false }) : undefined;
    const text = found?.isFile() && found.size <= MOST_DRAFT_BYTES ? readFileSync(plan, 'utf8') : '';
    return text.trim() ? this.mask.text(text) : undefined;
  }

  #failureOf({ failed, exit, fault, limit, cause }: AgentEnd): Wording | undefined {
    const { name } = this.agent;
    if (this.#options.stop.aborted) return say.STOPPED;
    if (fault) return fault.wording;
    if (limit) return say.atLimit(name, cause);
    if (exit.timedOut) return say.tookTooLong(name);
    return failed ? say.crashed(name, exit.how, cause) : undefined;
  }

  #giveUp(failure: Wording, draft: string | undefined): T2aError {
    const kept = draft && keepInNewFile(this.#options, 'refused', draft);
    const output_path = this.capture.path;
    return new T2aError('RUN_FAILED', say.withFiles(failure, kept, output_path), { path: kept ?? null, output_path });
  }
}
