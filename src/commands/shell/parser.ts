import { type BaseContext, Cli } from 'clipanion';
import { messageOf, nearest, T2aError } from '../../core/index.ts';
import type { CommandType, T2aCommand } from './command.ts';
import type { Context } from './context.ts';
import { GLOBAL_FLAGS, looksLikeFlag, TAKEN_FLAG } from './router.ts';
import * as say from './wording.ts';

export interface Flag {
  name: string;
  takesValue: boolean;
  description: string;
}

/**
 * Clipanion, knowing one command only: it compiles a state machine for each that it knows, which costs more than
 * the command itself. The arguments are put into the one shape that it reads without surprises.
 */
export class Parser extends Cli<BaseContext & Context> {
  readonly #path: string;
  readonly flags: Flag[];
  readonly positionals: { required: string[]; optional: string[]; rest: string | undefined };

  constructor(path: string, command: CommandType) {
    super({ binaryName: `t2a ${path}`, enableColors: false });
    this.#path = path;
    this.register(command);
    const { options = [], arity } = this.registrations.get(command)?.builder ?? {};
    this.flags = options.map(({ names: [name = ''], arity: values, description = '' }) => ({
      name,
      takesValue: values > 0,
      description,
    }));
    const optional = Array.isArray(arity?.extra) ? arity.extra : [];
    this.positionals = { required: arity?.leading ?? [], optional, rest: command.restName };
  }

  /** `t2a task move <id> [status]` */
  get synopsis(): string {
    const { required, optional, rest } = this.positionals;
    const words = [...required.map((name) => `<${name}>`), ...optional.map((name) => `[${name}]`)];
    return ['t2a', this.#path, ...words, ...(rest ? [`[${rest}…]`] : [])].join(' ');
  }

  parse(args: readonly string[], context: Context): T2aCommand {
    const { flags, words } = this.separate(args);
    const { required, optional, rest } = this.positionals;
    const missing = required[words.length];
    const surplus = rest ? undefined : words[required.length + optional.length];
    if (missing !== undefined) throw new T2aError('USAGE', say.missingArgument(missing, this.synopsis, this.#path));
    if (surplus !== undefined) throw new T2aError('USAGE', say.surplusArgument(surplus, this.synopsis, this.#path));
    try {
      return this.process([...flags, '--', ...words], context) as T2aCommand;
    } catch (error) {
      throw new T2aError('USAGE', say.unparsable(messageOf(error).split('\n')[0] ?? '', this.#path));
    }
  }

  /** Joins each flag to its value, so that text may start with a dash. */
  separate(args: readonly string[]): { flags: string[]; words: string[] } {
    const names = [...this.flags.map(({ name }) => name), ...GLOBAL_FLAGS];
    const flags: string[] = [];
    const words: string[] = [];
    for (let index = 0; index < args.length; index++) {
      const arg = args[index] ?? '';
      if (arg === '--') return { flags, words: [...words, ...args.slice(index + 1)] };
      if (!looksLikeFlag(arg)) words.push(arg);
      if (!looksLikeFlag(arg) || arg === TAKEN_FLAG) continue;
      const [name = ''] = arg.split('=', 1);
      const flag = this.flags.find((candidate) => candidate.name === name);
      if (!names.includes(name))
        throw new T2aError('USAGE', say.unknownFlag(name, this.#path, names, nearest(name, names)));
      if (!flag?.takesValue && arg !== name) throw new T2aError('USAGE', say.takesNoValue(name));
      if (flag?.takesValue && arg === name) {
        const value = args[++index];
        if (value === undefined || value === '--' || names.includes(value))
          throw new T2aError('USAGE', say.needsValue(name));
        flags.push(`${name}=${value}`);
      } else flags.push(arg);
    }
    return { flags, words };
  }
}
