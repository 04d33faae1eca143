/**
 * How a run ends. The first row of `RULES` that applies decides, and the `ended` event names that row.
 *
 * The board can still overrule a `done` or a `submit` in two ways. In a project that requires review, `done` goes to
 * review. And if the task has gained an unfinished prerequisite meanwhile, it is released and its result is logged.
 */

import type { T2aError } from '../base/errors.ts';
import type { Doubt, DoubtKind } from '../base/model.ts';
import { DOUBT_KINDS } from '../base/model.ts';
import type { Language, Phrase } from '../base/text/phrase.ts';
import type { RunEnding, RunState } from '../board/runs/settle.ts';
import type { Limit } from './agents/command.ts';
import * as reviewer from './reviewer/wording.ts';
import type { RunnerSettings } from './settings.ts';
import * as say from './wording.ts';

/** What the steps have found so far. A field is absent until its step has run. */
export interface Findings {
  /** Why the run was stopped from outside. */
  stopped?: Phrase;
  /** A fault that every task would meet, such as a bad key or a program that cannot start. */
  runnerFault?: T2aError;
  /** A fault of this task's worktree alone, worded as a question for a person. */
  taskFault?: Phrase;
  agent?: AgentFindings;
  /** Only in a git repository. */
  work?: WorkFindings;
  /** The commit that landed this task earlier. It is set only if the board has no record of that landing. */
  alreadyLanded?: string;
  check?: { passed: boolean; failure?: FailureText };
  /** Any step may add one, and any one sends finished work to review. Those that follow from `work` are added here. */
  doubts: Doubt[];
}

/** The summary is one line that gives the cause, which is all that a card shows. */
export interface FailureText {
  summary: Phrase;
  output: string;
}

export interface AgentFindings {
  /** Why the agent failed. Hanging or meeting a limit is not a failure if the agent had already reported its work. */
  failure?: FailureText;
  /** It met a limit, an outage or an empty account before it had reported. */
  limit?: Limit & { cause: string };
  /** It had spent what `--budget` allowed it before it had reported. */
  overBudget?: boolean;
  /** It ran to its end, and did not say what that had cost. */
  hasNoCost?: boolean;
  /** It was refused a permission, and reported nothing. */
  question?: string;
  /** What it printed or last said, which is the result if it reported none. */
  lastWords: string;
}

export interface WorkFindings {
  /** Whether this run changed any file. Work from the task's earlier runs does not count. */
  changed: boolean;
  /** Why the work cannot be accepted: conflict markers, or a git command that was left unfinished. */
  unfit?: Phrase | undefined;
  /** Names the risky files, such as secrets, that t2a left out of the commit or that the agent committed itself. */
  leftOut?: { message: Phrase; files: string[] } | undefined;
  /** Names the ignored files that are part of the result. They cannot land, so the task's folder is kept. */
  kept?: Phrase | undefined;
}

export interface Facts extends Findings {
  board: RunState;
  settings: Pick<RunnerSettings, 'submit' | 'trustExit' | 'reviewer'>;
  isReview?: boolean;
}

interface Rule {
  name: string;
  when: (facts: Facts) => unknown;
  /**
   * `none` leaves the task as it is. `release` and `fail` put it back in `todo`, and only `fail` counts an attempt.
   * `block` asks a person a question, `submit` sends the work to review, and `done` accepts it.
   */
  verb: RunEnding['verb'];
  /** The reason, question or error that goes on the task, or a note that leads its result. */
  says?: (facts: Facts) => (Phrase | string | undefined)[];
  /** Once it applies, the remaining steps are skipped, apart from the one that saves the agent's work. */
  skipsSteps?: true;
  /** The task may start again at once, with no backoff. */
  runsAgain?: true;
}

const isUnchanged = ({ work }: Facts): boolean => work?.changed === false;

/** A check that passed before the work proves nothing, unless the agent or `--trust-exit` says that nothing was to do. */
const didNothing = (facts: Facts): boolean =>
  isUnchanged(facts) && facts.board.reported !== 'done' && !facts.settings.trustExit;

/** All the doubts about the work, the gravest kind first. */
function doubtsIn(facts: Facts, language: Language): Doubt[] {
  const doubts = [...facts.doubts];
  const add = (kind: DoubtKind, message: Phrase, files: string[]): void =>
    void doubts.push({ kind, message: message[language], files });
  const leftOut = facts.work?.leftOut;
  if (leftOut) add('left_out', leftOut.message, leftOut.files);
  if (didNothing(facts)) add('unchanged', say.DID_NOTHING, []);
  return DOUBT_KINDS.flatMap((kind) => doubts.filter((doubt) => doubt.kind === kind));
}

const RULES = [
  // The task is no longer the runner's to decide.
  { name: 'taken_away', when: ({ board }) => board.claim === 'lost', verb: 'none', skipsSteps: true },
  // The agent itself blocked, failed or released the task.
  { name: 'handed_back', when: ({ board }) => board.claim === 'handed back', verb: 'none', skipsSteps: true },

  // The run was cut short, through no fault of the agent's.
  {
    name: 'restart_asked',
    when: ({ board }) => board.restartAsked,
    verb: 'release',
    says: () => [say.WITH_MESSAGE_IN_FULL],
    skipsSteps: true,
    runsAgain: true,
  },
  {
    name: 'stopped',
    when: ({ stopped }) => stopped,
    verb: 'release',
    says: ({ stopped }) => [stopped],
    skipsSteps: true,
  },
  {
    name: 'runner_fault',
    when: ({ runnerFault }) => runnerFault,
    verb: 'release',
    says: ({ runnerFault }) => [runnerFault?.wording.message],
    skipsSteps: true,
  },
  {
    name: 'rate_limited',
    when: ({ agent }) => agent?.limit,
    verb: 'release',
    says: ({ agent }) => [say.rateLimited(agent?.limit?.cause ?? '')],
    skipsSteps: true,
  },
  {
    name: 'over_budget',
    when: ({ agent }) => agent?.overBudget,
    verb: 'release',
    says: () => [say.OVER_BUDGET],
    skipsSteps: true,
    runsAgain: true,
  },
  // A backup was restored, and the task must not be done and landed a second time.
  {
    name: 'already_landed',
    when: ({ alreadyLanded }) => alreadyLanded,
    verb: 'done',
    says: ({ alreadyLanded = '' }) => [say.alreadyLanded(alreadyLanded)],
    skipsSteps: true,
  },
  // The agent never read a message that was meant for it, so the task runs again, even if the agent reported done.
  {
    name: 'unread_message',
    when: ({ board }) => board.hasUnreadMessage,
    verb: 'release',
    says: () => [say.WITH_MESSAGE_IN_FULL],
    runsAgain: true,
  },
  {
    name: 'broken_worktree',
    when: ({ taskFault }) => taskFault,
    verb: 'block',
    says: ({ taskFault }) => [taskFault],
    skipsSteps: true,
  },
  {
    name: 'permission_refused',
    when: ({ agent }) => agent?.question,
    verb: 'block',
    says: ({ agent }) => [agent?.question],
    skipsSteps: true,
  },

  // The work is not finished.
  {
    name: 'agent_failed',
    when: ({ agent }) => agent?.failure,
    verb: 'fail',
    says: ({ agent, work }) => [agent?.failure?.summary, work?.unfit, agent?.failure?.output],
    skipsSteps: true,
  },
  {
    name: 'unfit_work',
    when: ({ work }) => work?.unfit,
    verb: 'fail',
    says: ({ work }) => [work?.unfit],
    skipsSteps: true,
  },
  {
    name: 'check_failed',
    when: ({ check }) => check?.passed === false,
    verb: 'fail',
    says: ({ check }) => [check?.failure?.summary, check?.failure?.output],
    skipsSteps: true,
  },

  // The work is finished, and a reviewing agent reads it before anything else is decided.
  { name: 'for_reviewer', when: ({ settings }) => settings.reviewer, verb: 'submit' },

  // The work is finished, and a person must look at it.
  {
    name: 'review_asked',
    when: ({ settings, board }) => settings.submit || board.reported === 'submit',
    verb: 'submit',
  },
  { name: 'left_out', when: ({ work }) => work?.leftOut, verb: 'submit' },
  { name: 'doubted', when: ({ doubts }) => doubts.length > 0, verb: 'submit' },
  // Work that was approved, and then sent back by the lander, has changed since and needs approval again.
  { name: 'approved_before', when: ({ board }) => board.lastReview === 'approve', verb: 'submit' },
  {
    name: 'rejected_and_unchanged',
    when: (facts) => facts.board.lastReview === 'reject' && isUnchanged(facts),
    verb: 'submit',
  },

  // The work is done if the agent said so, if `--trust-exit` was given, or if it changed files and passed the check.
  { name: 'reported_done', when: ({ board }) => board.reported === 'done', verb: 'done' },
  { name: 'exit_trusted', when: ({ settings }) => settings.trustExit, verb: 'done' },
  { name: 'changed_nothing', when: didNothing, verb: 'submit' },
  { name: 'check_passed', when: ({ check }) => check?.passed, verb: 'done' },
  // Exit 0 is not enough: an agent that stopped to ask for permission exits 0 as well.
  { name: 'only_exited', when: () => true, verb: 'submit' },
] as const satisfies readonly Rule[];

/**
 * How a review ends. Here `release` leaves it to be done again, and `block` and `fail` leave the work to a person. The
 * board may leave an `approve` or a `reject` to a person too: see `board/review/agent-review.ts`.
 */
const REVIEW_RULES = [
  { name: 'taken_away', when: ({ board }) => board.claim === 'lost', verb: 'none', skipsSteps: true },
  // The reviewer failed or released the task, which has logged its reason.
  {
    name: 'handed_back',
    when: ({ board }) => board.claim === 'handed back',
    verb: 'fail',
    says: () => [reviewer.NO_ANSWER],
  },

  // These answers accept nothing, so they stand however the reviewer ended.
  { name: 'reviewer_rejected', when: ({ board }) => board.reported === 'reject', verb: 'reject' },
  { name: 'reviewer_asked', when: ({ board }) => board.reported === 'block', verb: 'block' },

  // The review was cut short for a reason that has nothing to do with this work, and is done again later.
  {
    name: 'stopped',
    when: ({ stopped }) => stopped,
    verb: 'release',
    says: ({ stopped, board }) => [board.restartAsked ? say.WITH_MESSAGE_IN_FULL : stopped],
    skipsSteps: true,
  },
  {
    name: 'runner_fault',
    when: ({ runnerFault }) => runnerFault,
    verb: 'release',
    says: ({ runnerFault }) => [runnerFault?.wording.message],
    skipsSteps: true,
  },
  {
    name: 'rate_limited',
    when: ({ agent }) => agent?.limit,
    verb: 'release',
    says: ({ agent }) => [say.rateLimited(agent?.limit?.cause ?? '')],
  },
  { name: 'over_budget', when: ({ agent }) => agent?.overBudget, verb: 'release', says: () => [say.OVER_BUDGET] },

  {
    name: 'broken_worktree',
    when: ({ taskFault }) => taskFault,
    verb: 'fail',
    says: ({ taskFault }) => [taskFault],
    skipsSteps: true,
  },
  {
    name: 'reviewer_failed',
    when: ({ agent }) => agent?.failure,
    verb: 'fail',
    says: ({ agent, board }) => [agent?.failure?.summary, board.reported ? reviewer.APPROVAL_VOID : undefined],
  },
  { name: 'reviewer_approved', when: ({ board }) => board.reported === 'approve', verb: 'approve' },
  { name: 'no_answer', when: () => true, verb: 'fail', says: ({ agent }) => [reviewer.NO_ANSWER, agent?.lastWords] },
] as const satisfies readonly Rule[];

export type RuleName = (typeof RULES | typeof REVIEW_RULES)[number]['name'];

export interface Verdict {
  rule: RuleName;
  verb: RunEnding['verb'];
  text: string;
  runsAgain: boolean;
  /** Empty unless the work is handed in. */
  doubts: Doubt[];
}

type Row = Rule & { name: RuleName };

const tableFor = ({ isReview }: Facts): readonly Row[] => (isReview ? REVIEW_RULES : RULES);

export function verdictOn(facts: Facts, language: Language): Verdict {
  // The last row applies to everything.
  const { name, verb, says, runsAgain = false } = tableFor(facts).find(({ when }) => when(facts)) as Row;
  const isHandedIn = verb === 'done' || verb === 'submit';
  const notes = isHandedIn ? [facts.work?.leftOut?.message, facts.work?.kept] : [];
  const lines = [...(says?.(facts) ?? []), ...notes].map((line) => (typeof line === 'object' ? line[language] : line));
  const doubts = isHandedIn ? doubtsIn(facts, language) : [];
  return { rule: name, verb, text: lines.filter(Boolean).join('\n'), runsAgain, doubts };
}

/** Whether nothing that a further step could find would get the work accepted. */
export const isDecided = (facts: Facts): boolean =>
  tableFor(facts).some(({ when, skipsSteps }) => skipsSteps && when(facts));
