import { goesByRequest, landingStateOf, type Phrase, type Task, whyUnlanded } from '../../core/index.ts';
import { DID } from './wording.ts';

/** What is left to do for a task that has just been finished. The next step is a key here, not a command. */
export function landingCaveat(task: Task): Phrase | undefined {
  if (landingStateOf(task).kind !== 'waiting') return whyUnlanded(task);
  return goesByRequest(task) ? DID.waitsForRequest : DID.waitsToLand;
}
