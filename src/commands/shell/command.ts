import { type BaseContext, Command, type CommandClass, Option } from 'clipanion';
import {
  archiveCaveat,
  type Deliver,
  expectMessages,
  finishCaveat,
  type Paging,
  type Phrase,
  parseStatus,
  type RunSetting,
  type Session,
  savingFolders,
  type Task,
  type TaskInput,
  together,
  type Workspace,
  wasOnlyRecorded,
} from '../../core/index.ts';
import { afterClaim, DID } from '../wording.ts';
import type { Context } from './context.ts';
import { claimFlag, forceFlag } from './flags.ts';
import type { Reply } from './output/output.ts';
import { taskReply } from './output/replies.ts';
import { readText } from './stdio.ts';

export type CommandType = CommandClass<BaseContext & Context> & {
  /** What the remaining words are called in help, for a command that takes any number. */
  restName?: string;
  /** The saved settings that it uses, each of which `--no-<name>` turns off. */
  savedSettings?: () => readonly RunSetting[];
};

/** A command translates its arguments into one core call, and the result into a reply. */
export abstract class T2aCommand extends Command<BaseContext & Context> {
  /** Returns nothing only when the command has written its own output. */
  protected abstract respond(): Reply | undefined | Promise<Reply | undefined>;

  /** The saved settings, other than switches, that `--no-<name>` has turned off. The parser fills it in. */
  off: RunSetting[] = [];

  /** Whether the answer to a command that names a task carries the holder's messages. */
  protected readonly carriesMessages: boolean = true;
  #deliver: Deliver | undefined;
  /** The text from stdin is kept, because `respond` may be called again and stdin can be read only once. */
  #stdin: Promise<string> | undefined;

  async execute(): Promise<void> {
    const { id, claim } = this as { id?: unknown; claim?: string };
    if (this.carriesMessages && typeof id === 'string' && this.context.invocation.remote === undefined) {
      this.#deliver = expectMessages(this.session, { id, claim });
    }
    let reply: Reply | undefined;
    try {
      reply = await this.produceReply();
    } catch (error) {
      this.deliverMessages(error);
      throw error;
    }
    if (!reply) return;
    this.deliverMessages();
    await this.context.output.reply(reply);
  }

  protected produceReply(): Reply | undefined | Promise<Reply | undefined> {
    return this.respond();
  }

  /** A command that shows the log calls this first, so that the log agrees with what the answer carries. */
  protected deliverMessages(error?: unknown): void {
    this.context.output.messages.push(...(this.#deliver?.(error) ?? []));
    this.#deliver = undefined;
  }

  protected get session(): Session {
    return this.context.invocation.session;
  }

  protected get workspace(): Workspace {
    return this.context.invocation.workspace;
  }

  /** The value of `--project` itself, without the environment's fallbacks. */
  protected get project(): string | undefined {
    return this.context.invocation.globals.project;
  }

  /** Returns the value, or the text of stdin if the value is `-`. */
  protected async longText(value: string | undefined): Promise<string | undefined> {
    if (value !== '-') return value;
    this.#stdin ??= readText(this.context.output);
    return this.#stdin;
  }
}

/** A command on a task that someone may hold or have reserved. It therefore takes `--claim` and `--force`. */
export abstract class TaskVerb extends T2aCommand {
  id = Option.String({ name: 'id' });
  claim = claimFlag();
  force = forceFlag();

  protected override produceReply(): Reply | undefined | Promise<Reply | undefined> {
    return savingFolders(this.session, () => this.respond());
  }

  protected get target(): TaskInput {
    return { id: this.id, claim: this.claim, force: this.force };
  }

  /** A change of status stands for a verb, such as claim or done, and its reply gets that verb's hint. */
  protected movedReply(did: Phrase, task: Task, status: string | undefined): Reply {
    if (status === undefined) return taskReply(did, task);
    if (parseStatus(status) !== 'doing') {
      return taskReply(
        wasOnlyRecorded(task) ? DID.recorded : did,
        task,
        together(finishCaveat(task), archiveCaveat(this.session, [task])),
      );
    }
    const claimed = task.claim_id !== null && task.assignee === this.session.caller;
    return taskReply(did, task, claimed ? afterClaim(task) : undefined);
  }
}

export abstract class ListCommand extends T2aCommand {
  limit = Option.String('--limit', { description: 'Show at most this many' });
  offset = Option.String('--offset', { description: 'Skip this many first' });

  protected get paging(): Paging {
    return { limit: this.limit, offset: this.offset };
  }
}
