import { hookedPrograms, plainJson, programNamed, runHook, wantsDebug } from '../core/index.ts';
import { fitsBrief } from './brief/text.ts';
import { answerTo, readEvent } from './hook/protocol.ts';
import { Option, T2aCommand, type Usage } from './shell/index.ts';

export default class HookCommand extends T2aCommand {
  static override usage: Usage = {
    description: "Answer an agent host's hook: claude, codex, gemini or opencode",
    details:
      "`t2a setup` installs it. It reads the hook's JSON on stdin, prints nothing when there is nothing to say, " +
      'and exits 0 whatever state the board is in.',
    examples: [['What Claude Code runs', 't2a hook claude']],
  };

  host = Option.String({ name: 'program' });

  protected async respond(): Promise<undefined> {
    const { invocation, output } = this.context;
    const program = programNamed(hookedPrograms(), this.host, 'host');
    try {
      const event = await readEvent(program);
      // Opening an ssh link after every tool call would slow the agent down.
      if (!event || invocation.remote) return;
      const fits = fitsBrief(output.language, output.showStep);
      const brief = runHook(this.workspace, event, { agent: invocation.globals.agent, fits });
      if (brief) await output.write(`${plainJson(answerTo(event, brief, output))}\n`);
    } catch (error) {
      // A fault must not interrupt the host. The agent's own next call reports it.
      if (wantsDebug(process.env)) console.error(error);
    }
  }
}
