/** All that t2a knows about one agent program: how to recognise it, connect it, answer its hooks and run it. */

import type { Usage } from '../../base/model.ts';
import type { Launch } from '../../base/system/launch.ts';
import type { Phrase, Wording } from '../../base/text/phrase.ts';
import type { Environment } from '../../store/workspace/environment.ts';

/**
 * What an agent may do without asking when it has no sandbox. `ordinary-work.ts` makes this list, and checks requests
 * against it.
 */
export interface OrdinaryWork {
  /** The folder outside which the agent writes nothing, and the one in which it starts. */
  top: string;
  cwd: string;
  /** The first words of commands, such as `git add`. Any arguments may follow, but for the `refusedFlags`. */
  commands: string[];
  /** Whole lines, such as the check. */
  lines: string[];
  /** Commands such as `rm`, which are ordinary only if every path is inside `top`. */
  fileCommands: string[];
  /** The flags that make a command no longer ordinary, by the command's first word. */
  refusedFlags: Record<string, string[]>;
}

/** What one start of the program is to be given. The brief goes to its stdin. */
export interface StartRequest {
  /** t2a's MCP server, as this worker on the runner's board. */
  server: { command: string; args: string[]; env: Record<string, string> };
  /** The top of the user's checkout, if the program starts in a task's clone. Unset in a shared folder. */
  checkout: string | undefined;
  /** The checkout that holds the repository. It differs from `checkout` when that is a linked worktree. */
  mainCheckout: string | undefined;
  /** The folder in which the runner was started, relative to `checkout`. */
  subfolder: string;
  /** Where the program starts: that same subfolder of the clone. */
  cwd: string;
  /** The user's `.git`, if the program starts in their own checkout. */
  sharedGitFolder: string | undefined;
  /** The `--check` line, and each command in it. */
  checks: string[];
  ordinary: OrdinaryWork;
  /** The conversation to carry on. */
  resume: string | undefined;
  /** What the user typed after `--`. */
  extra: string[];
  env: Environment;
}

/** Starts a helper program that ends when the run is stopped, and whose output is dropped. */
export type BoundLauncher = (options: Omit<Launch, 'stop' | 'onOutput'>) => Promise<unknown>;

export interface AgentError {
  kind: 'error';
  text: string;
  /** The HTTP status of the model's answer. */
  status?: number | null;
  resetAt?: number | null;
  /** The program stopped at the spending cap that its `capFlag` gave it. */
  isCap?: boolean;
}

export type AgentEvent =
  | { kind: 'conversation'; id: string }
  /** What the agent said. A `partial` message goes on from the one before it. */
  | { kind: 'message'; text: string; partial?: boolean }
  | { kind: 'final'; text: string }
  /** The agent's turn has succeeded or failed, and the program should now exit. */
  | { kind: 'ended' }
  | { kind: 'tool'; name: string; input: unknown; id?: string }
  | { kind: 'tool output'; text: string }
  /** The files that a call changes, for a program that lists them apart from its arguments. */
  | { kind: 'edited'; files: string[] }
  /** What the program said for itself, such as that it is retrying. */
  | { kind: 'notice'; text: string }
  /**
   * With `step`, this adds to the usage so far, and otherwise replaces it. A step that repeats the previous step's `id`
   * is counted once.
   */
  | { kind: 'usage'; usage: Usage; step?: boolean; id?: string }
  /** The program has spent something that its usage figures leave out. */
  | { kind: 'uncounted' }
  /** A tool call was refused. If there is an `id`, it names the earlier `tool` event of that call. */
  | { kind: 'refused'; name: string; input: unknown; id?: string }
  | AgentError;

export type Fields = Record<string, unknown>;

/** What lets a program do ordinary work: the user's arguments with ours among them, and more variables. */
export interface Permits {
  extra: string[];
  env: Record<string, string>;
}

/** How `--with` starts the program, and reads what it prints. */
export interface HowToRun {
  npmPackage: string;
  commandLine(request: StartRequest): { args: string[]; env?: Record<string, string> };
  /** Comes before `commandLine`, for rules that depend on the user's settings. `scratch` lasts until the program ends. */
  permit?(request: StartRequest, scratch: string, launch: BoundLauncher): Promise<Permits>;
  /** Undefined for a line of an unknown kind. */
  read(line: Fields): AgentEvent[] | undefined;
  /** The names of its tools that change files. */
  editTools: string[];
  /** The figures that count the whole conversation, earlier runs included. */
  runningTotals: (keyof Usage)[];
  /** It counts tokens, but never says what they cost. */
  noCost?: true;
  /** The flag that caps what one start may spend, in US dollars. */
  capFlag?: string;
  /** The signal that stops the program and still lets it report its cost, if SIGTERM does not. */
  stopSignal?: NodeJS.Signals;
  /** The variables whose API key it can bill, in place of a subscription. */
  keyVariables: string[];
  /** The flag or subcommand that, followed by a conversation's id, resumes that conversation for a person. */
  resumesWith: string;
  /** How a person lets it use a tool that it refused. */
  howToAllow: string | Phrase;
  /** What to tell the user, once, if no sandbox will hold its commands. See `noSandbox` in the wording. */
  withoutSandbox?(request: Pick<StartRequest, 'env' | 'extra'>): Phrase | undefined;
  /** The step that a person must take, if that is why it would not start. */
  missingStep?(exit: number | string, stderr: string): Wording | undefined;
  /** The HTTP statuses that its exit codes stand for. */
  exitStatuses?: Record<string, number>;
}

/** All that is needed of a program that t2a does not start by a command line of its own. */
export type HowToRead = Omit<HowToRun, 'npmPackage' | 'commandLine' | 'resumesWith'>;

/** What `t2a setup` writes for the program. Paths are relative to the top of the checkout. */
export interface HowToConnect {
  config: string;
  /** Another name for the config, which is used if that file exists. */
  otherConfig?: string;
  format: 'json' | 'toml';
  instructions: string;
  /** The config's key that holds the MCP servers. */
  servers: string;
  /** The `type` of a server's entry, for a program that has one. */
  type?: 'stdio' | 'local';
  /** The entry's `command` holds the arguments too. */
  commandIsList?: true;
  /** The key of the entry's variables, if it is not `env`. */
  envKey?: string;
  /** The variables to list in `env_vars`, for a program that strips all others. */
  passes?: string[];
  /** Keys without which the program refuses t2a's tools when nobody is watching. A value that the user has set stays. */
  headless?: Record<string, unknown>;
  /** The rule that allows t2a's tools, for a program that keeps it beside its hooks. */
  permission?: string;
  /** What the program will ask a person to trust. t2a never answers for them. */
  trust?: (withHooks: boolean) => Phrase[];
  /** What the program takes for a variable, and replaces, in the entry's values. */
  expands?: RegExp;
  /** What to allow, for a program whose shell commands may write only in some folders. */
  sandbox?: (folder: string, insideWorktree: boolean) => Phrase[];
}

export type HookMoment = 'start' | 'tool' | 'stop' | 'end';

export interface Hooks {
  /** The file that `t2a setup` puts them in. */
  file: string;
  /** The file is a plugin that t2a writes whole, rather than settings that it adds to. */
  isPlugin?: true;
  /** The program's names for the moments that t2a acts on. */
  moments: Record<string, HookMoment>;
}

export const USUAL_MOMENTS: Hooks['moments'] = {
  SessionStart: 'start',
  PostToolUse: 'tool',
  Stop: 'stop',
  SessionEnd: 'end',
};

/** How t2a tells that this program is the caller. */
export interface Identity {
  /** The name under which it calls, which its MCP client's name contains too. */
  word: string;
  /** A variable that it sets in its shells. */
  marker: string;
  /** Other variables that tie a process to the conversation in whose shell it runs. */
  alsoSets?: string[];
  /** A variable whose value differs from one conversation to the next. */
  conversation?: string;
  /** Its hooks and MCP calls name the conversation, which is more exact than the variable. */
  sendsConversation?: true;
  /** Clearing a conversation changes its id without restarting the MCP server, so t2a keeps notes to link the two ids. */
  renamesConversation?: true;
}

export interface AgentProgram {
  /** Its name in t2a's commands, and the name of its executable. */
  name: string;
  title: string;
  identity: Identity;
  connect: HowToConnect;
  hooks?: Hooks;
  /**
   * Its settings and instructions that a user may keep out of git, and that a task's clone would therefore lack. They
   * are git pathspecs, relative to the top of the checkout.
   */
  localSettings: string[];
  /** Absent for an editor, which only a person can start. */
  run?: HowToRun;
}

export type RunnableProgram = AgentProgram & { run: HowToRun };
export type HookedProgram = AgentProgram & { hooks: Hooks };

/** The whole of `t2a` is not allowed, because `t2a run` can start any program. */
export const T2A_COMMANDS = ['t2a task', 't2a brief', 't2a status'];

/** Whether the user passed one of these flags after `--`. Their choice then replaces t2a's own, instead of clashing with it. */
export const userGave = (extra: readonly string[], ...flags: string[]): boolean =>
  extra.some((word) => flags.some((flag) => word === flag || word.startsWith(`${flag}=`)));
