/** How a run ends, as a pure function of what was seen. */

export interface RunFacts {
  /** `failed` covers every exit code but 0, a signal and a timeout. */
  command: 'succeeded' | 'failed';
  check: 'none' | 'passed' | 'failed';
  reported: 'done' | 'submit' | null;
  trustExit: boolean;
  alwaysSubmit: boolean;
}

/** Exit 0 is not enough: an agent that stopped to ask for permission exits 0 as well. */
export function verbForRun(facts: RunFacts): 'done' | 'submit' | 'fail' {
  if (facts.command === 'failed' || facts.check === 'failed') return 'fail';
  const proven = facts.check === 'passed' || facts.reported === 'done' || facts.trustExit;
  return proven && !facts.alwaysSubmit ? 'done' : 'submit';
}
