import {
  type Chosen,
  identifyCaller,
  openSession,
  openWorkspace,
  type Session,
  type Workspace,
} from '../core/index.ts';
import type { Output } from './output/output.ts';
import type { Globals } from './router.ts';
import { isTerminal } from './stdio.ts';

/** One run of a command. Each part is worked out when first needed, so that help and `doctor` survive a broken one. */
export class Invocation {
  /** The folder that holds `bin` and `dist`. */
  readonly installFolder: string;
  readonly globals: Globals;
  #workspace: Workspace | undefined;
  #session: Session | undefined;

  constructor(installFolder: string, globals: Globals) {
    this.installFolder = installFolder;
    this.globals = globals;
  }

  get workspace(): Workspace {
    const { db, project } = this.globals;
    this.#workspace ??= openWorkspace({ env: process.env, cwd: process.cwd(), db, project });
    return this.#workspace;
  }

  get caller(): Chosen {
    const atTerminal = (): boolean => isTerminal('stdin') || isTerminal('stderr');
    return identifyCaller(this.workspace, { agent: this.globals.agent, isTerminal: atTerminal });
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
