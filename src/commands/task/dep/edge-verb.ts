import { splitList, T2aError, type TaskInput } from '../../../core/index.ts';
import { Option, TaskVerb } from '../../shell/index.ts';
import { ONE_PREREQUISITE } from '../../shell/wording.ts';

export abstract class EdgeVerb extends TaskVerb {
  // An array, so that a second --on is refused instead of replacing the first.
  on = Option.Array('--on', { description: 'The task that must be finished first' });

  protected get edge(): TaskInput & { on: string } {
    const [on, another] = splitList(this.on);
    if (on === undefined || another !== undefined) throw new T2aError('USAGE', ONE_PREREQUISITE);
    return { ...this.target, on };
  }
}
