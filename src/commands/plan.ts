import { type ErrorDocument, type ImportResult, phrase, type RunSetting, T2aError } from '../core/index.ts';
import { timeoutFlag } from './land/flags.ts';
import { COMMANDS, type Entry } from './registry.ts';
import { Option, T2aCommand, type Usage } from './shell/index.ts';
import { Output } from './shell/output/output.ts';
import { Parser } from './shell/parser.ts';

/** Captures a command's JSON answer, so that another command can include it in its own. */
class CapturedOutput extends Output {
  text = '';

  override async write(text: string, name = 'stdout'): Promise<void> {
    if (name === 'stdout') this.text += text;
  }
}

export default class PlanCommand extends T2aCommand {
  static restName = 'goal-or-path';
  static savedSettings = (): RunSetting[] => ['with', 'command', 'timeout'];
  static override usage: Usage = {
    description: 'Have your agent turn a goal or any document into tasks',
    details:
      'The agent reads your code in a throw-away clone, and t2a checks, saves and draws its plan. Nothing is on the board until you agree: in a terminal you accept the plan, edit it, or type what to change. Elsewhere it exits 5, unless --yes is given. What follows -- is more arguments for the agent.',
    examples: [
      ['From a goal', 't2a plan "Add sign-in with passkeys" --with claude'],
      ['From any document, with the saved agent', 't2a plan ROADMAP.md'],
      ['From a part of a document', 't2a plan ROADMAP.md --goal "Only the second quarter"'],
    ],
  };

  with = Option.String('--with', {
    description: 'The agent to start, such as claude or codex:gpt-5, or several in order of preference, with commas',
  });
  goal = Option.String('--goal', { description: 'A goal that looks like a path, or what you want from the document' });
  out = Option.String('--out', { description: 'Save the plan in this new file (default: one in ~/.t2a/plans)' });
  encoding = Option.String('--encoding', { description: "The document's encoding, such as shift_jis" });
  timeout = timeoutFlag();
  yes = Option.Boolean('--yes', false, { description: 'Add the tasks without asking' });
  words = Option.Rest({ name: 'goal-or-path' });

  protected async respond(): Promise<undefined> {
    const { planWithAgent } = await import('./plan/main.ts');
    // The agent's own arguments start with a flag.
    const args = [...this.words];
    const request = /^--?\w/.test(args[0] ?? '') ? undefined : args.shift();
    await planWithAgent({ ...this, request, args }, this.context, (file) => this.#import(file));
    return undefined;
  }

  /** Accepting a plan is `t2a import` of its file, wherever the board is. This returns that command's data. */
  async #import(file: string): Promise<ImportResult> {
    const { invocation, output } = this.context;
    const entry = COMMANDS.find(({ path }) => path === 'import') as Entry;
    const kept = new CapturedOutput(process.env, true, output.language);
    kept.showStep = output.showStep;
    const context = { invocation, output: kept };
    if (invocation.remote === undefined)
      await new Parser(entry.path, (await entry.load()).default).parse([file], context).execute();
    else
      process.exitCode = await (await import('./shell/remote/forward.ts')).forward(
        invocation.remote,
        entry,
        [file],
        context,
      );
    const answer: { ok: true; data: ImportResult } | ErrorDocument = JSON.parse(kept.text);
    if (answer.ok) return answer.data;
    const { code, message, details } = answer.error;
    const hint = answer.hint ? phrase(answer.hint, answer.hint) : undefined;
    throw new T2aError(code, { message: phrase(message, message), ...(hint && { hint }) }, details);
  }
}
