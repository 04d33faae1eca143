/** Simulated agents. They use the same verbs as real ones, so a person can answer, approve or stop them. */
import {
  addBatch,
  addProject,
  type Brief,
  blockTask,
  checklistOf,
  checkTask,
  claimTask,
  doneTask,
  isInstruction,
  isT2aError,
  type Language,
  logDetail,
  logOnTask,
  MINUTE_MS,
  nextTask,
  type Session,
  submitTask,
} from '../../core/index.ts';
import * as script from './wording.ts';

/** Short, so that a countdown visibly runs, and the crashed agent's task is back within the first half minute. */
const LEASE = '45s';
const DOOMED_LEASE = '18s';
/** The number of ticks between each agent's actions. They differ, so that the agents do not move in step. */
const PACES = { 'sim-1': 3, 'sim-2': 4 };
const DOOMED = 'sim-3';

/** One action of an agent at each `yield`. */
type Life = Generator<void, void>;

function* work(session: Session, brief: Brief, language: Language): Life {
  const mine = { id: brief.id, claim: brief.claim_id ?? undefined };
  const part = script.TASKS.find(({ ref }) => ref === brief.external_key);
  const told = brief.tracks.findLast(isInstruction);
  const log = (content: string): boolean => logOnTask(session, { ...mine, content }).claim_ended === undefined;
  yield;
  if (!log((told && logDetail(told) ? script.picksUp(logDetail(told)) : script.STARTING)[language])) return;
  yield;
  if (part?.question && !told) return void blockTask(session, { ...mine, reason: part.question[language] });
  for (const [index, { checked, text }] of checklistOf(brief.content).entries()) {
    if (checked) continue;
    if (!log(script.didStep(text)[language])) return;
    checkTask(session, { ...mine, item: index + 1, checked: true });
    yield;
  }
  (part?.reviewed ? submitTask : doneTask)(session, { ...mine, result: (part?.result ?? script.ANY_RESULT)[language] });
}

function* live(session: Session, language: Language): Life {
  for (;;) {
    try {
      yield* work(session, nextTask(session, { lease: LEASE }), language);
    } catch (error) {
      // Nothing is ready, or the person has stepped in: either way, look again next time.
      if (!isT2aError(error)) throw error;
    }
    yield;
  }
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
  logOnTask(doomed, { id: nextTask(doomed, { lease: DOOMED_LEASE }).id, content: script.LAST_WORDS[language] });
  let ticks = 0;
  return () => {
    ticks += 1;
    for (const { pace, life } of lives) if (ticks % pace === 0) life.next();
  };
}
