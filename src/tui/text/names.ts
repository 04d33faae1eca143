import { shortName } from '../../core/index.ts';
import type { ViewContext } from '../screen.ts';
import { safeLine } from './safe-text.ts';

/** A person's or a worker's name, shortened as far as it can be without confusing the active runners. */
export function nameOf(name: string, { shared }: Pick<ViewContext, 'shared'>): string {
  const runners = shared.overview?.fleet.runners.map((runner) => runner.name);
  return safeLine(shortName(name, runners));
}
