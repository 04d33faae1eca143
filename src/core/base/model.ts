/** The records that programs read. Their fields are a contract: they may be added to, never changed. */

export const STATUSES = ['idea', 'todo', 'doing', 'blocked', 'review', 'done', 'archive'] as const;
export type Status = (typeof STATUSES)[number];

export const PRIORITIES = ['high', 'normal', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The latest time that a Date can hold. */
export const LAST_TIME = 8.64e15;

export const LIMITS = {
  titleChars: 1000,
  nameChars: 100,
  keyChars: 1000,
  textBytes: 1024 * 1024,
  leaseMs: 365 * DAY_MS,
  batchBytes: 256 * 1024 * 1024,
  batchTasks: 1_000_000,
  nesting: 64,
  briefBytes: 8_000_000,
  outputBytes: 100_000_000,
} as const;

export const DEFAULT_LEASE_MS = 30 * MINUTE_MS;
export const DEFAULT_MAX_ATTEMPTS = 3;
/** A task whose lease lapses this many times is blocked until a person looks at it. */
export const MAX_LAPSES = 5;
/** A claim's owner that has written nothing for this long may be hung. */
export const QUIET_AFTER_MS = 30 * MINUTE_MS;
/** The actor recorded for changes that t2a makes by itself: lapses, migrations and the moves of epics. */
export const SYSTEM = 'system';

export interface Project {
  id: number;
  name: string;
  description: string;
  created_at: number;
  updated_at: number;
  review_required: boolean;
}

export interface Task {
  id: number;
  project_id: number;
  code: string;
  title: string;
  content: string;
  status: Status;
  priority: Priority;
  position: number;
  created_at: number;
  updated_at: number;
  assignee: string | null;
  claimed_at: number | null;
  lease_until: number | null;
  attempts: number;
  last_error: string;
  result: string;
  external_key: string | null;
  claim_id: string | null;
  claimed_from: Status | null;
  claim_origin: string | null;
  active_at: number | null;
  submitted_by: string | null;
  labels: string[];
  /** The ids of its open children, and of its own and its ancestors' unfinished prerequisites. */
  waiting_on: number[];
  blocked_reason: string;
  done_at: number | null;
  lapses: number;
  revision: number;
  /** When it entered its present status. */
  moved_at: number;
  /** The name of whoever finished it with `done` or `approve`. */
  finished_by: string | null;
  /** The git branch on which a runner worked. The name stays after landing has removed the branch. */
  branch: string | null;
  /** The commit that was handed in and has not landed. Once the task is done, this is its accepted work. */
  pending_commit: string | null;
  /** The commit that put its work on the target. */
  landed_commit: string | null;
  /** `proposed`: its accepted work is in an open pull request. */
  landing: 'waiting' | 'proposed' | 'landed' | null;
  /** Why the lander last left the task waiting. `held_detail` has the particulars, such as the files in the way. */
  held_reason: HeldReason | null;
  held_detail: string;
  /** Why the lander sent the work back. It is cleared when the work is handed in again. */
  returned: ReturnReason | null;
  /** How many times the lander has sent it back, counting towards `MAX_RETURNS`. */
  returns: number;
  /** The check command for its work. It is only for display: t2a never runs a command that it read from the board. */
  check_line: string | null;
  /** When its latest run handed it in with no changes on its branch. */
  unchanged_at: number | null;
  parent_id: number | null;
  /** An epic only groups its children. Nobody claims it, and it is done when they are. */
  epic: boolean;
  /**
   * How many of its children are finished. The total leaves out those archived unfinished. Null if it has no children.
   */
  progress: { done: number; total: number } | null;
  /** The task that its author had claimed when adding this one. */
  found_in: number | null;
  /** It is not ready before this time, nor are its descendants. */
  defer_until: number | null;
  due_at: number | null;
  /**
   * When the task stops being deferred: the latest `defer_until` among the task and its ancestors. Null if it is not
   * deferred.
   */
  wakes_at: number | null;
  /** Why the work that was handed in needs a closer look, though it passed its check. */
  doubts: Doubt[];
  /** Where the work that was handed in stands with a reviewing agent. Null if none was asked. */
  agent_review: AgentReview | null;
  /** `pr` once a runner has taken it under `--pr`, so that its work is meant for a pull request before it has one. */
  destination: 'pr' | null;
  /** The task's latest pull request. This field and the next stay set after the request has been merged or closed. */
  pr_url: string | null;
  pull_request: PullRequest | null;
}

/** A task's pull request, as a lander last saw it. */
export interface PullRequest {
  number: number;
  state: 'open' | 'merged' | 'closed';
  /** The pull request asks to merge `branch` into the target branch `into`. */
  branch: string;
  into: string;
  /** The accepted commit whose work it holds. For a revert, it is the landed commit that it undoes. */
  work: string;
  /** If the pull request reverts the task's landing, this is the reason that was given. Otherwise it is null. */
  revert_reason: string | null;
  opened_at: number;
  /**
   * `unseen`: nobody has asked GitHub since the last push. `not_run`: a check ended without judging the code, as when
   * it is cancelled or billing stops it.
   */
  checks: 'unseen' | 'none' | 'pending' | 'passed' | 'failed' | 'not_run';
  /** The names of the checks that failed or did not run. */
  failed_checks: string[];
  review: 'none' | 'required' | 'approved' | 'changes_requested';
  /** The people and teams whose review it waits for. */
  reviewers: string[];
  auto_merge: boolean;
  /** The keys of the comments, checks and conflicts that the agent has been given. */
  delivered: string[];
}

/** A task with this label is accepted only by an approval, which a reviewing agent cannot give. */
export const NEEDS_REVIEW_LABEL = 'needs-review';

export interface AgentReview {
  /** `asked`: the reviewer wants a person to decide. `unanswered`: it crashed, hung or said nothing. */
  state: 'due' | 'approved' | 'rejected' | 'asked' | 'unanswered';
  /** The reviewer's name, once it has ended. */
  by: string | null;
  /** The start of the reviewer's reason or, if it gave no answer, what went wrong. */
  findings: string;
  /** A person decides, whatever the reviewer says. */
  advisory: boolean;
}

export const DOUBT_KINDS = [
  ...(['secret', 'check_changed', 'outside', 'old_tests_fail', 'fewer_tests'] as const),
  ...(['special_case', 'undoes', 'unfinished', 'left_out', 'unchanged'] as const),
];
export type DoubtKind = (typeof DOUBT_KINDS)[number];

export interface Doubt {
  kind: DoubtKind;
  /** One sentence, in the language of the runner that found it. */
  message: string;
  /** Paths from the top of the repository. */
  files: string[];
}

const DOUBTS_FOR_A_PERSON: readonly DoubtKind[] = ['secret', 'check_changed', 'outside', 'left_out'];

/** Whether only a person can clear this doubt, so that a reviewing agent's approval is not enough. */
export const needsPerson = ({ kind }: Pick<Doubt, 'kind'>): boolean => DOUBTS_FOR_A_PERSON.includes(kind);

/**
 * The last three come from a pull request: one of its checks failed, a reviewer asked for changes, or it was closed
 * unmerged.
 */
export type ReturnReason = 'conflict' | 'check' | 'hook' | 'ci' | 'review' | 'closed';

export type HeldReason =
  | 'prerequisite'
  | 'turn'
  | 'target_moving'
  | 'target_fails'
  | 'cannot_check'
  | 'in_the_way'
  | 'checkout_busy'
  | 'no_target'
  | 'diverged'
  | 'push_failed'
  | 'missing'
  | 'git_failed'
  | 'unpushed'
  | 'cannot_sign'
  | 'hook_refuses'
  | 'pull_request'
  | 'github';

/** The verbs that leave a line in a task's log. */
export type LoggedVerb = 'release' | 'done' | 'fail' | 'submit' | 'approve' | 'reject' | 'block' | 'unblock';

/**
 * A `note` or a `message` is a line that somebody wrote. The others are left by t2a, mostly by the verb of that name.
 */
export type LogKind =
  'note' | 'message' | LoggedVerb | 'lapse' | 'move' | 'land' | 'return' | 'revert' | 'refused' | 'edit';

export interface LogLine {
  id: number;
  task_id: number;
  content: string;
  created_at: number;
  actor: string;
  kind: LogKind;
  /** Only on a `message` or an `edit`: when it was delivered to the claim's holder, or null until then. */
  delivered_at?: number | null;
}

export interface Dep {
  id: number;
  code: string;
  title: string;
  status: Status;
}

export interface Ancestor extends Dep {
  content: string;
}

export interface Edge {
  task_id: number;
  depends_on_id: number;
}

/** What agents have spent. A figure that no agent program reported is null, never 0. */
export interface Usage {
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
}

/** The fields of a task that may each hold `LIMITS.textBytes`. */
export const LONG_FIELDS = ['content', 'blocked_reason', 'last_error', 'result', 'held_detail'] as const;

/** What a brief had no room for. A text that is left out is empty in the brief, and a list is shorter. */
export interface LeftOut {
  /** The names of the task's own fields that were left out. */
  fields: (typeof LONG_FIELDS)[number][];
  /** How many log lines were left out, and how many of those are messages that are still undelivered. */
  tracks: number;
  messages: number;
  /** The ids of the prerequisites whose result was left out, and of the ancestors whose content was. */
  results: number[];
  ancestors: number[];
  /** How many prerequisites and ancestors had their title left out. */
  titles: number;
  /** How many items are missing from the end of each list. */
  children: number;
  dependents: number;
  waiting_on: number;
}

/** All that an agent with no memory needs in order to start. */
export interface Brief extends Task {
  /** Summed over its runs. */
  usage: Usage;
  project_name: string;
  /** The private clone of the task's latest run, if that clone is on the board's machine and still exists. */
  folder: string | null;
  tracks: LogLine[];
  deps: (Dep & { result: string })[];
  dependents: Dep[];
  /** The topmost ancestor comes first. */
  ancestors: Ancestor[];
  children: Dep[];
  /** Present only if the full brief would be larger than `LIMITS.briefBytes`. */
  left_out?: LeftOut;
}

export interface EventData {
  /** The fields that changed, as they were and as they became. */
  before?: Record<string, unknown>;
  after?: Record<string, unknown>;
  /** The rules that `--force` overrode. */
  forced?: string[];
  /** The reason, answer or log line that came with the change. */
  note?: string;
  [more: string]: unknown;
}

export interface Event {
  id: number;
  ts: number;
  /** An `EventKind`, or whatever TaskToAgent 1.1.0 wrote. */
  kind: string;
  actor: string;
  task_id: number | null;
  project_id: number | null;
  detail: string;
  data: EventData;
}

/** While a pause lasts, no task of its project can be newly claimed. */
export interface Pause {
  by: string;
  reason: string;
  /** When the pause ends. If this is null, it lasts until somebody resumes the project. */
  until: number | null;
}

export type ClaimEnding = 'lapsed' | 'replaced' | 'revoked' | 'finished';

/**
 * One agent's turn at a task. The record is kept afterwards, because how it ended decides what its owner may still do.
 */
export interface Claim {
  task_id: number;
  id: string;
  agent: string;
  origin: string | null;
  claimed_from: Status | null;
  claimed_at: number;
  /** With null, the claim never lapses. */
  lease_ms: number | null;
  ending: ClaimEnding | null;
  ended_at: number | null;
  ended_by: string | null;
  ended_verb: string | null;
}

/** `12`, `"#12"` or a task's code. */
export type TaskRef = number | string;

export interface PageInfo {
  offset: number;
  limit: number;
  more: boolean;
  total?: number;
}

/** A list, with `page` whenever a limit cut it. */
export interface Page<T> {
  items: T[];
  page?: PageInfo;
}
