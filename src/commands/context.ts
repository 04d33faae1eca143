import {
  type Chosen,
  type Environment,
  identifyCaller,
  openSession,
  openWorkspace,
  type Session,
  type Workspace,
} from '../core/index.ts';
import type { Output } from './output/output.ts';
import type { Globals } from './router.ts';

/** What the process provides. The streams are reached through their owner, because Node sets each up on first use. */
export interface Surroundings {
  /** The folder that holds `bin` and `dist`. */
  installFolder: string;
  env: Environment;
  cwd: () => string;
  streams: Pick<NodeJS.Process, 'stdin' | 'stdout' | 'stderr'>;
}

/** One run of a command. Each part is worked out when first needed, so that help and `doctor` survive a broken one. */
export class Invocation {
  readonly surroundings: Surroundings;
  readonly globals: Globals;
  #workspace: Workspace | undefined;
  #session: Session | undefined;

  constructor(surroundings: Surroundings, globals: Globals) {
    this.surroundings = surroundings;
    this.globals = globals;
  }

  get workspace(): Workspace {
    const { env, cwd } = this.surroundings;
    this.#workspace ??= openWorkspace({ env, cwd: cwd(), db: this.globals.db, project: this.globals.project });
    return this.#workspace;
  }

  get caller(): Chosen {
    const { streams } = this.surroundings;
    const isTerminal = (): boolean => Boolean(streams.stdin.isTTY || streams.stderr.isTTY);
    return identifyCaller(this.workspace, { agent: this.globals.agent, isTerminal });
  }

  get session(): Session {
    this.#session ??= openSession(this.workspace, { caller: this.caller.value });
    return this.#session;
  }

  close(): void {
    this.#session?.store.close();
  }
}

export interface Context {
  invocation: Invocation;
  output: Output;
}
