/** What each exit code and error code means, as `t2a agent --json` gives it. */
import type { ErrorCode } from '../../core/index.ts';

export const EXIT_MEANINGS: Record<number, string> = {
  0: 'Success.',
  1: 'The command could not be carried out: read error.code.',
  2: 'Nothing to claim, or a wait timed out.',
  3: 'The task is not yours: stop work on it.',
  4: 'The command is wrong: correct it.',
  5: 'A destructive command needs --yes.',
};

export const ERROR_MEANINGS: Record<ErrorCode, string> = {
  NOT_FOUND: 'The task, project, dependency, checklist item or file does not exist.',
  INVALID_STATUS: "The verb does not apply in the task's status; details.status gives it.",
  DEP_NOT_READY: 'A prerequisite is unfinished; details.pending lists them.',
  INVALID_DEP: 'The dependency would close a cycle; details.cycle lists it.',
  EXISTS: 'The project or dependency exists, or the output file must not be replaced.',
  BUSY: 'The database stayed locked. Nothing was written: repeat the command.',
  STORAGE: 'The database or a config file cannot be used; details.path names it.',
  UNHEALTHY: '`doctor` found a fault; details.checks lists every check.',
  REMOTE: 'ssh failed. The message says whether the command may have run.',
  RUN_FAILED: '`run` left tasks blocked by failures, or gave up; details.failed lists them.',
  ERROR: 'Something unforeseen. T2A_DEBUG=1 adds the stack on stderr.',
  NO_TASK: 'Nothing to claim, or a wait timed out. After `next`, details.finished says whether any work is left.',
  CONFLICT: 'Another holds the task, your claim was lost, the revision is stale, or the work to approve is your own.',
  USAGE: 'A flag or a value is wrong.',
  UNKNOWN_RESOURCE: 'The first word is not a command.',
  UNKNOWN_ACTION: 'The second word is not a command.',
  TOO_LARGE: 'A value is past its limit; details.limit gives it.',
  CONFIRM_REQUIRED: 'A destructive command was given without --yes.',
};
