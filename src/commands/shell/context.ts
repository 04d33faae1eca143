import {
  type Chosen,
  identifyCaller,
  openSession,
  openWorkspace,
  type RemoteRepository,
  type RunnerClient,
  type Session,
  type Workspace,
} from '../../core/index.ts';
import type { Output } from './output/output.ts';
import { remoteHost } from './remote/target.ts';
import type { Globals } from './router.ts';
import { isTerminal } from './stdio.ts';

/** A caller on another machine. */
export interface RemoteCaller {
  origin: string;
  repository?: RemoteRepository | undefined;
  /** The `--remote` flag that the caller typed, for hints to repeat. */
  hintFlags: string;
  divertFile?: Session['divertFile'];
}

/** One run of a command. Its parts are opened on first use, so that help and `doctor` work when one is broken. */
export class Invocation {
  /** The folder that holds `bin` and `dist`. */
  readonly installFolder: string;
  readonly globals: Globals;
  readonly #remoteCaller: RemoteCaller | undefined;
  #workspace: Workspace | undefined;
  #session: Session | undefined;
  /** Set by `runnerClientOf`, and closed with the rest. */
  client: RunnerClient | undefined;

  constructor(installFolder: string, globals: Globals, remoteCaller?: RemoteCaller) {
    this.installFolder = installFolder;
    this.globals = globals;
    this.#remoteCaller = remoteCaller;
  }

  /** The ssh host that holds the board. A command that came over ssh is never sent on. */
  get remote(): string | undefined {
    return this.#remoteCaller ? undefined : remoteHost(this.globals, process.env);
  }

  get workspace(): Workspace {
    const { project } = this.globals;
    // With a remote board, --db names a file on that machine.
    const db = this.remote ? undefined : this.globals.db;
    this.#workspace ??= openWorkspace({
      env: process.env,
      cwd: process.cwd(),
      db,
      project,
      remoteCaller: this.#remoteCaller?.origin,
      remoteRepository: this.#remoteCaller?.repository,
    });
    return this.#workspace;
  }

  get caller(): Chosen {
    const atTerminal = (): boolean => isTerminal('stdin') || isTerminal('stderr');
    return identifyCaller(this.workspace, { agent: this.globals.agent, isTerminal: atTerminal });
  }

  get session(): Session {
    this.#session ??= {
      ...openSession(this.workspace, { caller: this.caller.value }),
      divertFile: this.#remoteCaller?.divertFile,
    };
    return this.#session;
  }

  close(): void {
    this.client?.close();
    this.#session?.store.close();
  }
}

export interface Context {
  invocation: Invocation;
  output: Output;
}
