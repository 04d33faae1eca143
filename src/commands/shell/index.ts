/** The helpers that commands import. Every command loads all of this, so nothing here may import a heavy library. */
export { Option, type Usage } from 'clipanion';
export * from './command.ts';
export * from './flags.ts';
export { briefText, logLines } from './output/brief.ts';
export { listReply, type Output, type Reply } from './output/output.ts';
export * from './output/replies.ts';
export type { Screen } from './output/screen.ts';
export { depTable, taskTable } from './output/tasks.ts';
