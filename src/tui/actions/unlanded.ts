import { goesByRequest, landingStateOf, type Phrase, type Task, whyUnlanded } from '../../core/index.ts';
import { DID } from './wording.ts';

/** Says why a task that has just been finished has not landed yet. The advice names a key, and not a command. */
export function landingCaveat(task: Task): Phrase | undefined {
  if (landingStateOf(task).kind !== 'waiting') return whyUnlanded(task);
  return goesByRequest(task) ? DID.waitsForRequest : DID.waitsToLand;
}
