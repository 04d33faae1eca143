import { type Environment, variable } from './environment.ts';

/** Whether an error should come with its stack. */
export function wantsDebug(env: Environment): boolean {
  return (variable(env, 'DEBUG')?.value ?? '0') !== '0';
}
