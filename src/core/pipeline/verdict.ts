/** How a run ends, as a pure function of what was seen. */

export interface RunFacts {
  /** `failed` covers every exit code but 0, a signal, a timeout, and a worktree that was left unfit. */
  command: 'succeeded' | 'failed';
  check: 'none' | 'passed' | 'failed';
  reported: 'done' | 'submit' | null;
  trustExit: boolean;
  alwaysSubmit: boolean;
  /** It worked in a worktree, and changed nothing there. */
  unchanged?: boolean;
  /** A person's last word on the task's work, if that still bears on this run. */
  lastVerdict?: 'approve' | 'reject' | undefined;
}

/** Exit 0 is not enough: an agent that stopped to ask for permission exits 0 as well. */
export function verbForRun(facts: RunFacts): 'done' | 'submit' | 'fail' {
  const { reported, unchanged, lastVerdict } = facts;
  if (facts.command === 'failed' || facts.check === 'failed') return 'fail';
  // Work that needed approval before it was returned needs it again, and rejected work must not pass unaltered.
  const needsReview = lastVerdict === 'approve' || (lastVerdict === 'reject' && unchanged);
  if (facts.alwaysSubmit || reported === 'submit' || needsReview) return 'submit';
  // A check that would have passed before the work proves nothing.
  return reported === 'done' || facts.trustExit || (facts.check === 'passed' && !unchanged) ? 'done' : 'submit';
}
