import { initRepository, inputWording, T2aError } from '../core/index.ts';
import { boardLines } from './setup/display.ts';
import * as say from './setup/wording.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import type { Screen } from './shell/output/screen.ts';
import { isTerminal } from './shell/stdio.ts';

export default class InitCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Make this repository ready for plan and run',
    details:
      'It finds your agents, the check and the setup, tries them in a clean clone, and saves your answers in .t2a.json. With no terminal and no --yes, it only ties the repository and its worktrees to a project. It is safe to repeat.',
    examples: [
      ['Name the project after the folder', 't2a init'],
      ['Ask nothing, and land work on your branch', 't2a init --yes'],
      ['Keep the board where a sandboxed agent can write', 't2a init shop --local'],
    ],
  };

  name = Option.String({ name: 'name', required: false });
  local = Option.Boolean('--local', false, { description: 'Keep the database in the repository, ignored by git' });
  yes = Option.Boolean('--yes', false, { description: 'Take the agents, the check and the setup that are found' });

  protected async respond(): Promise<Reply> {
    const { globals, caller } = this.context.invocation;
    const { local } = this;
    if (local && globals.db) throw new T2aError('USAGE', inputWording.notTogether(['--local', '--db']));
    const data = initRepository(this.workspace, { name: this.name ?? this.project, local, caller: caller.value });
    const notes = [
      ...(data.previous_db ? [say.tasksStay(data.previous_db)] : []),
      ...data.overridden_by.map(say.overriddenBy),
    ];
    const tied = { data, text: (screen: Screen): string => boardLines(screen, data, notes) };
    const canAsk = isTerminal('stdin') && isTerminal('stdout') && !this.context.output.json;
    if (!canAsk && !this.yes) return { ...tied, hint: say.AFTER_INIT };
    return (await import('./init/main.ts')).chooseSettings(tied, this.yes, this.context.output);
  }
}
