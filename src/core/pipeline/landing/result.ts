/** What came of a round of landings, as programs read it. */
import type { HeldReason, ReturnReason, Task } from '../../base/model.ts';

export interface Landed {
  id: number;
  /** Null in a dry run. */
  commit: string | null;
  /** With `--push`, where it went, such as "origin/main". */
  pushed_to?: string;
}

export interface Returned {
  id: number;
  reason: ReturnReason;
  files: string[];
  /** The tasks on the other side of a conflict. */
  with: number[];
  /** The cause, in one line. */
  detail: string;
  /** It has been returned too often, and now waits for a person. False in a dry run. */
  blocked: boolean;
}

export interface Held {
  id: number;
  reason: HeldReason;
  files: string[];
  detail: string;
  /** The check that the work was put under, when the lander has none. */
  check?: string;
}

/** A task with an open pull request. */
export interface Proposed {
  id: number;
  url: string;
  /** The request was open before, and has been given a further commit. */
  updated: boolean;
}

export interface LandResult {
  /** The target. If the tasks have several, it is the first one's. */
  into: string;
  landed: Landed[];
  returned: Returned[];
  held: Held[];
  /** Only with `--pr`: the requests that this round opened or added to. */
  proposed?: Proposed[];
  /** Only with `--pr`: the tasks whose requests are still open. */
  requests?: Task[];
}

export type LandingOutcome =
  | ({ event: 'landed' } & Landed)
  | ({ event: 'returned' } & Returned)
  | ({ event: 'held' } & Held)
  | ({ event: 'proposed' } & Proposed);

export function resultOf(into: string, outcomes: Iterable<LandingOutcome>): LandResult {
  const result: LandResult = { into, landed: [], returned: [], held: [] };
  for (const { event, ...item } of outcomes) {
    result[event] ??= [];
    (result[event] as object[]).push(item);
  }
  return result;
}
