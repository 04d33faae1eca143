/** Arguments in, exit code out. This is the only place where an error becomes output. */
import { asT2aError, commandLanguage, EXIT_CODES, VERSION } from '../core/index.ts';
import { Invocation } from './context.ts';
import { Output } from './output/output.ts';
import { Parser } from './parser.ts';
import { route, splitGlobals, wantsJson } from './router.ts';

async function dispatch(argv: readonly string[], installFolder: string, output: Output): Promise<void> {
  const { globals, rest } = splitGlobals(argv);
  if (rest.length === 1 && ['--version', '-v', '-V', 'version'].includes(rest[0] ?? '')) {
    return output.reply({ data: { version: VERSION }, text: () => VERSION });
  }
  const { entry, args } = route(globals.help || rest.length === 0 ? ['help', ...rest] : rest);
  const parser = new Parser(entry.path, (await entry.load()).default);
  const invocation = new Invocation(installFolder, globals);
  try {
    const words = globals.help ? args.filter((arg) => !arg.startsWith('-')) : args;
    await parser.parse(words, { invocation, output }).execute();
  } finally {
    invocation.close();
  }
}

/** The exit code is set rather than forced, since `process.exit` would cut piped output short. */
export async function start(installFolder: string): Promise<void> {
  const argv = process.argv.slice(2);
  const output = new Output(process.env, wantsJson(argv), commandLanguage(process.env));
  try {
    await dispatch(argv, installFolder, output);
  } catch (error) {
    process.exitCode = EXIT_CODES[asT2aError(error).code];
    await output.fail(error);
  }
}
