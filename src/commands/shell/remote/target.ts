/** Which machine holds the board, and what a command does about that. */
import { type Environment, inputWording, T2aError, variable } from '../../../core/index.ts';
import type { Globals } from '../router.ts';

/** How a command behaves under `--remote`. A registry entry without this runs on the other machine, as it was typed. */
export interface RemoteUse {
  /** `here` runs on this machine all the same, and `nowhere` refuses. */
  runs?: 'here' | 'nowhere';
  /** If this flag is given, the command runs on this machine. */
  hereWith?: string;
  /** `person` is sent as `--user`; `window` lets the far end name each conversation of an agent host. */
  caller?: 'person' | 'window';
  /** It accepts a task's work, and so must not leave edits behind in a task's folder on the user's side. */
  handsIn?: boolean;
  /** It gets a terminal, when the user has one. */
  fullScreen?: boolean;
  /** This argument, counted from 0, is a file on the user's side. It is piped, and the command gets `-`. */
  upload?: number;
  /** This flag names a file or folder on the user's side, which the command writes with `writeOutputFile`. */
  download?: string;
}

export function remoteHost(globals: Globals, env: Environment): string | undefined {
  // An empty flag is usually an unset shell variable: falling back would act on the wrong board.
  if (globals.remote === '') throw new T2aError('USAGE', inputWording.empty('--remote'));
  return globals.remote ?? variable(env, 'REMOTE')?.value;
}

/** The variables with which another process on this machine reaches the same remote board. */
export function remoteBoardEnv(host: string, globals: Globals, env: Environment): Record<string, string> {
  const db = globals.db ?? variable(env, 'REMOTE_DB')?.value;
  const [command, ssh] = [variable(env, 'REMOTE_COMMAND'), variable(env, 'SSH')];
  return {
    T2A_REMOTE: host,
    ...(db && { T2A_REMOTE_DB: db }),
    ...(command && { T2A_REMOTE_COMMAND: command.value }),
    ...(ssh && { T2A_SSH: ssh.value }),
    ...(env.SSH_AUTH_SOCK && { SSH_AUTH_SOCK: env.SSH_AUTH_SOCK }),
  };
}
