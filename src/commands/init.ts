import { initRepository, inputWording, T2aError } from '../core/index.ts';
import { boardLines } from './setup/display.ts';
import * as say from './setup/wording.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class InitCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Tie this repository and all its worktrees to a project',
    details: 'It writes .t2a.json in the main checkout, and creates the project if need be. It is safe to repeat.',
    examples: [
      ['Name the project after the folder', 't2a init'],
      ['Keep the board where a sandboxed agent can write', 't2a init shop --local'],
    ],
  };

  name = Option.String({ name: 'name', required: false });
  local = Option.Boolean('--local', false, { description: 'Keep the database in the repository, ignored by git' });

  protected respond(): Reply {
    const { globals, caller } = this.context.invocation;
    const { local } = this;
    if (local && globals.db) throw new T2aError('USAGE', inputWording.notTogether(['--local', '--db']));
    const data = initRepository(this.workspace, { name: this.name ?? this.project, local, caller: caller.value });
    const notes = [
      ...(data.previous_db ? [say.tasksStay(data.previous_db)] : []),
      ...data.overridden_by.map(say.overriddenBy),
    ];
    return { data, text: (screen) => boardLines(screen, data, notes), hint: say.AFTER_INIT };
  }
}
