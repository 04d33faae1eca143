/** A simulated runner and its agents. They make the same calls as real ones, so a person can answer, tell or pause them. */
import {
  addBatch,
  addProject,
  type Brief,
  blockTask,
  checklistOf,
  checkTask,
  claimTask,
  doneTask,
  expectMessages,
  isInstruction,
  isMessage,
  isT2aError,
  type Language,
  logDetail,
  logOnTask,
  MINUTE_MS,
  runnerCall,
  type Session,
  submitTask,
  type Taken,
} from '../../core/index.ts';
import * as script from './wording.ts';

/** Short, so that a countdown visibly runs, and the crashed agent's task is back within the first half minute. */
const LEASE = '45s';
const DOOMED_LEASE = '18s';
/** The number of ticks between each agent's actions. They differ, so that the agents do not move in step. */
const PACES = { 'sim-1': 3, 'sim-2': 4 };
const DOOMED = 'sim-3';
/** Its workers' names are its own and a number. It has no repository and spends nothing, so it lands nothing and reports no cost. */
const RUNNER = { name: 'sim', program: 'sim', host: 'demo', workers: 3 };
const TICKS_BETWEEN_REPORTS = 20;

/** One action of an agent at each `yield`. */
type Life = Generator<void, void>;

function* work(session: Session, brief: Brief, language: Language): Life {
  const mine = { id: brief.id, claim: brief.claim_id ?? undefined };
  const part = script.TASKS.find(({ ref }) => ref === brief.external_key);
  const told = brief.tracks.findLast(isInstruction);
  const log = (content: string): boolean => logOnTask(session, { ...mine, content }).claim_ended === undefined;
  const readMessages = (): void => {
    const messages = expectMessages(session, mine)().filter(isMessage);
    for (const { content } of messages) log(script.heard(content)[language]);
  };
  yield;
  if (!log((told && logDetail(told) ? script.picksUp(logDetail(told)) : script.STARTING)[language])) return;
  yield;
  readMessages();
  if (part?.question && !told) return void blockTask(session, { ...mine, reason: part.question[language] });
  for (const [index, { checked, text }] of checklistOf(brief.content).entries()) {
    if (checked) continue;
    if (!log(script.didStep(text)[language])) return;
    checkTask(session, { ...mine, item: index + 1, checked: true });
    yield;
    readMessages();
  }
  (part?.reviewed ? submitTask : doneTask)(session, { ...mine, result: (part?.result ?? script.ANY_RESULT)[language] });
}

function take(session: Session, lease: string): Taken | null {
  return runnerCall(session, 'take', { skip: [], lease, folder: '', host: RUNNER.host, program: RUNNER.program });
}

function* run(session: Session, { brief, claim }: Taken, language: Language): Life {
  try {
    yield* work(session, brief, language);
  } finally {
    const evidence = { output: script.NO_OUTPUT[language] };
    const ref = { id: brief.id, claim };
    const verb = runnerCall(session, 'runState', ref).reported ?? 'submit';
    runnerCall(session, 'settle', { ...ref, ending: { verb, text: '' }, evidence });
  }
}

function* live(session: Session, language: Language): Life {
  for (;;) {
    try {
      const taken = take(session, LEASE);
      if (taken) yield* run(session, taken, language);
    } catch (error) {
      // The person has stepped in, so look again next time.
      if (!isT2aError(error)) throw error;
    }
    yield;
  }
}

function report(session: Session): void {
  const { name, ...about } = RUNNER;
  runnerCall({ ...session, caller: name }, 'reportRunner', { ...about, termMs: MINUTE_MS, waitMs: 0 });
}

/** The morning so far: two tasks finished and one awaiting review. */
function seed(session: Session, language: Language): void {
  let minutesAgo = 95;
  const then = { ...session, clock: () => session.clock() - minutesAgo * MINUTE_MS };
  addProject(then, { name: script.PROJECT[language] });
  const items = script.TASKS.map(({ ref, title, steps, status, priority, labels, needs }) => ({
    ...{ key: ref, title: title[language], status, priority, labels, depends_on: needs },
    content: [script.CONTENT[language], '', ...steps.map((step) => `- [ ] ${step[language]}`)].join('\n'),
  }));
  const { ids } = addBatch(then, { items });
  for (const [index, id] of ids.slice(0, 3).entries()) {
    const agent = { ...then, caller: `sim-${index + 1}` };
    for (const _action of work(agent, claimTask(agent, { id }), language)) minutesAgo -= 7;
  }
}

/** Fills an empty database, and returns the function that moves the agents on by one tick. */
export function startSimulation(session: Session, language: Language): () => void {
  seed(session, language);
  const lives = Object.entries(PACES).map(([caller, pace]) => ({ pace, life: live({ ...session, caller }, language) }));
  for (const { life } of lives) life.next();
  const doomed = { ...session, caller: DOOMED };
  const last = take(doomed, DOOMED_LEASE);
  if (last) logOnTask(doomed, { id: last.brief.id, content: script.LAST_WORDS[language] });
  report(session);
  let ticks = 0;
  return () => {
    ticks += 1;
    if (ticks % TICKS_BETWEEN_REPORTS === 0) report(session);
    for (const { pace, life } of lives) if (ticks % pace === 0) life.next();
  };
}
