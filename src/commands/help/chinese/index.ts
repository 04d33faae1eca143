/**
 * Clipanion takes a command's help as plain strings, so the commands declare it in English, and its Chinese is looked up
 * here by sentence. Only help and completion load this. A test names each sentence that is missing or no longer used.
 */
import { CONNECT } from './connect.ts';
import { MAINTAIN } from './maintain.ts';
import { ORGANISE } from './organise.ts';
import { PLAN } from './plan.ts';
import { RUN } from './run.ts';
import { SHARED } from './shared.ts';
import { STEER } from './steer.ts';
import { WATCH } from './watch.ts';
import { WORK } from './work.ts';

export const CHINESE: Record<string, string> = {
  ...SHARED,
  ...WATCH,
  ...PLAN,
  ...RUN,
  ...WORK,
  ...STEER,
  ...ORGANISE,
  ...CONNECT,
  ...MAINTAIN,
};
