/** Importing t2a's own export. */
export { applySnapshot } from './snapshot/apply.ts';
export type { Snapshot } from './snapshot/format.ts';
export { readSnapshot } from './snapshot/read.ts';
