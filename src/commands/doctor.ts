import { T2aError } from '../core/index.ts';
import { runChecks } from './doctor/checks.ts';
import { checkList } from './doctor/display.ts';
import { unhealthy } from './doctor/wording.ts';
import { type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class DoctorCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Check the installation and the board, and say what is in use',
    details:
      'In a git repository it also finds where the board and git disagree. It exits 1 when a check fails. A warning is not a failure.',
    examples: [['Check everything', 't2a doctor']],
  };

  protected async respond(): Promise<Reply> {
    const { invocation, output } = this.context;
    const { checks, db } = await runChecks(invocation, output.language);
    const failed = checks.filter(({ ok }) => !ok);
    if (failed.length === 0)
      return { data: { ok: true, node: process.version, db, checks }, text: (screen) => checkList(screen, checks) };
    if (!output.json) await output.write(`${checkList(await output.screen(), checks)}\n`);
    throw new T2aError('UNHEALTHY', unhealthy(failed), { checks });
  }
}
