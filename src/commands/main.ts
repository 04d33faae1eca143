/**
 * Runs the command that the arguments name, and sets the exit code. This is the only place where an error becomes
 * output.
 */

import { absolutePath, asT2aError, commandLanguage, EXIT_CODES, runnerVariables, VERSION } from '../core/index.ts';
import { Invocation, type RemoteCaller } from './shell/context.ts';
import { commandsCarrying } from './shell/output/hints.ts';
import { Output } from './shell/output/output.ts';
import { Parser } from './shell/parser.ts';
import { SERVE_FLAG } from './shell/remote/protocol.ts';
import { type Globals, hasFlag, route, splitGlobals, wantsJson } from './shell/router.ts';

async function dispatch(
  argv: readonly string[],
  installFolder: string,
  output: Output,
  remoteCaller?: RemoteCaller,
): Promise<void> {
  const { globals: typed, rest } = splitGlobals(argv);
  if (rest.length === 1 && ['--version', '-v', '-V', 'version'].includes(rest[0] ?? '')) {
    return output.reply({ data: { version: VERSION }, text: () => VERSION });
  }
  const { entry, args } = route(typed.help || rest.length === 0 ? ['help', ...rest] : rest);
  const ofRunner = entry.startedByHost && runnerVariables(process.env);
  if (ofRunner) Object.assign(process.env, ofRunner);
  const globals: Globals = ofRunner ? {} : typed;
  const invocation = new Invocation(installFolder, globals, remoteCaller);
  const { runs, hereWith } = entry.remote ?? {};
  const host = runs === 'here' || (hereWith && hasFlag(args, hereWith)) ? undefined : invocation.remote;
  if (host !== undefined) {
    const { forward } = await import('./shell/remote/forward.ts');
    process.exitCode = await forward(host, entry, args, { invocation, output });
    return;
  }
  // The database is named in full, so that a hint works from any folder.
  const db = globals.db && absolutePath({ env: process.env, cwd: process.cwd() }, globals.db);
  output.showStep = commandsCarrying({ ...globals, db }, remoteCaller?.hintFlags);
  const parser = new Parser(entry.path, (await entry.load()).default);
  try {
    const words = globals.help ? args.filter((arg) => !arg.startsWith('-')) : args;
    await parser.parse(words, { invocation, output }).execute();
  } finally {
    invocation.close();
  }
}

/** The exit code is set rather than forced, since `process.exit` would cut piped output short. */
async function run(argv: readonly string[], installFolder: string, remoteCaller?: RemoteCaller): Promise<number> {
  const output = new Output(process.env, wantsJson(argv), commandLanguage(process.env));
  try {
    await dispatch(argv, installFolder, output, remoteCaller);
  } catch (error) {
    process.exitCode = EXIT_CODES[asT2aError(error).code];
    await output.fail(error);
  }
  return Number(process.exitCode ?? 0);
}

export async function start(installFolder: string): Promise<void> {
  const argv = process.argv.slice(2);
  if (argv[0] !== SERVE_FLAG) await run(argv, installFolder);
  else
    await (await import('./shell/remote/serve.ts')).serve(argv[1], (sent, remoteCaller) =>
      run(sent, installFolder, remoteCaller),
    );
}
