import { type BaseContext, Cli, type Definition } from 'clipanion';
import { flagNameOf, inputWording, messageOf, nearest, type RunSetting, T2aError } from '../../core/index.ts';
import type { CommandType, T2aCommand } from './command.ts';
import type { Context } from './context.ts';
import { GLOBAL_FLAGS, looksLikeFlag, PLACEHOLDER_FLAG } from './router.ts';
import * as say from './wording.ts';

export interface Flag {
  name: string;
  takesValue: boolean;
  description: string;
}

/** Clipanion defines a flag as `--force`, or as `--limit #0` if it takes a value. */
function flagOf({ definition, description = '' }: Definition['options'][number]): Flag {
  const [name = '', value] = definition.split(' ');
  return { name, takesValue: value !== undefined, description };
}

/**
 * Parses the arguments of one command. Clipanion compiles a state machine for every command that is registered, which
 * for all of them would cost more than the command's own work, so the router picks the command first.
 */
export class Parser {
  readonly #cli: Cli<BaseContext & Context>;
  readonly #path: string;
  /** The saved settings that have a value, by the flag that turns each off. Clipanion can only turn off a switch. */
  readonly #offFlags: Map<string, RunSetting>;
  readonly flags: Flag[];
  readonly positionals: { required: string[]; optional: string[]; rest: string | undefined };

  constructor(path: string, command: CommandType) {
    this.#cli = Cli.from<BaseContext & Context>([command], { binaryName: 't2a', enableColors: false });
    this.#path = path;
    // `options` has the flags that have a description, as all must. `usage` has the rest: `t2a <id> [status]`.
    const [definition] = this.#cli.definitions();
    const namesIn = (bracket: string): string[] =>
      (definition?.usage ?? '').split(' ').flatMap((word) => (word.startsWith(bracket) ? [word.slice(1, -1)] : []));
    this.flags = definition?.options.map(flagOf) ?? [];
    const isSwitch = (name: RunSetting): boolean =>
      this.flags.some((flag) => flag.name === `--${flagNameOf(name)}` && !flag.takesValue);
    const withValue = command.savedSettings?.().filter((name) => !isSwitch(name)) ?? [];
    this.#offFlags = new Map(withValue.map((name) => [`--no-${flagNameOf(name)}`, name]));
    this.positionals = { required: namesIn('<'), optional: namesIn('['), rest: command.restName };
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
    // The later of two filters would replace the earlier, and select more than was meant.
    if (flags.filter((flag) => flag.startsWith('--where=')).length > 1) throw new T2aError('USAGE', say.ONE_FILTER);
    // A filter stands in for the id, which stays required in every other call.
    if (required[0] === 'id' && flags.some((flag) => flag.startsWith('--where='))) {
      if (/^(#?\d|T-)/i.test(words[0] ?? ''))
        throw new T2aError('USAGE', inputWording.notTogether(['<id>', '--where']));
      words.unshift('');
    }
    const missing = required[words.length];
    const surplus = rest ? undefined : words[required.length + optional.length];
    if (missing !== undefined) throw new T2aError('USAGE', say.missingArgument(missing, this.synopsis, this.#path));
    if (surplus !== undefined) throw new T2aError('USAGE', say.surplusArgument(surplus, this.synopsis, this.#path));
    const off = flags.flatMap((flag) => this.#offFlags.get(flag) ?? []);
    const both = off.map(flagNameOf).find((name) => flags.some((flag) => flag.startsWith(`--${name}=`)));
    if (both) throw new T2aError('USAGE', inputWording.notTogether([`--${both}`, `--no-${both}`]));
    const others = flags.filter((flag) => !this.#offFlags.has(flag));
    try {
      return Object.assign(this.#cli.process([...others, '--', ...words], context) as T2aCommand, { off });
    } catch (error) {
      throw new T2aError('USAGE', say.unparsable(messageOf(error).split('\n')[0] ?? '', this.#path));
    }
  }

  /**
   * Sorts the arguments into flags and other words, and names any mistake in a flag. Each flag is joined to its value,
   * as `--title=-1`, because Clipanion would otherwise refuse text that starts with a dash.
   */
  separate(args: readonly string[]): { flags: string[]; words: string[] } {
    const names = [...this.flags.map(({ name }) => name), ...GLOBAL_FLAGS];
    const flags: string[] = [];
    const words: string[] = [];
    for (let index = 0; index < args.length; index++) {
      const arg = args[index] ?? '';
      if (arg === '--') return { flags, words: [...words, ...args.slice(index + 1)] };
      if (!looksLikeFlag(arg)) words.push(arg);
      if (!looksLikeFlag(arg) || arg === PLACEHOLDER_FLAG) continue;
      const [name = ''] = arg.split('=', 1);
      // Clipanion reads `--no-land` as the switch `--land`, turned off.
      const isNamed = (flag: Flag): boolean =>
        flag.name === name || (!flag.takesValue && name === `--no-${flag.name.slice(2)}`);
      const flag = this.flags.find(isNamed);
      if (!flag && !names.includes(name) && !this.#offFlags.has(name))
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
