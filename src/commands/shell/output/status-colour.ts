import type { ChalkInstance } from 'chalk';
import type { Status } from '../../../core/index.ts';
import type { Screen } from './screen.ts';

/** Apart from screen.ts, so that a command that answers in JSON never loads Chalk. */
export function statusColour({ paint }: Screen, status: Status): ChalkInstance {
  const colours = {
    idea: paint.dim,
    todo: paint.blue,
    doing: paint.yellow,
    blocked: paint.red,
    review: paint.magenta,
    done: paint.green,
    archive: paint.dim,
  };
  return colours[status];
}
