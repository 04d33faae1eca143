/** A task's way from being claimed to its verdict. */

import { agent } from './agent.ts';
import { check } from './check.ts';
import { collect } from './collect.ts';
import { doubts } from './doubts.ts';
import { prepare } from './prepare.ts';
import { setup } from './setup.ts';
import { tidy } from './tidy.ts';

export const STEPS = [prepare, setup, agent, collect, check, doubts, tidy] as const;

/** `review` is a step of a reviewer's run, in `reviewer/steps.ts`. */
export type StepName = (typeof STEPS)[number]['name'] | 'review';
