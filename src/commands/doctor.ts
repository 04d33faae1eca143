import { displayWidth, padEnd, T2aError } from '../core/index.ts';
import type { Check } from './doctor/checks.ts';
import { runChecks } from './doctor/checks.ts';
import { CHECK_NAMES, LEVELS, unhealthy } from './doctor/wording.ts';
import { type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { wrapIndented } from './shell/output/indent.ts';
import type { Screen } from './shell/output/screen.ts';

function checkList(screen: Screen, checks: readonly Check[]): string {
  const { paint, translate } = screen;
  const colours = { ok: paint.green, warn: paint.yellow, fail: paint.red.bold };
  const nameWidth = Math.max(...checks.map(({ name }) => displayWidth(translate(CHECK_NAMES[name]))));
  const lines = checks.map(({ name, level, detail, hint }) => {
    const mark = colours[level](padEnd(translate(LEVELS[level]), 4));
    const lead = `${mark}  ${padEnd(translate(CHECK_NAMES[name]), nameWidth)}  `;
    return wrapIndented(screen, lead, hint ? `${detail}\n${hint}` : detail, nameWidth + 8);
  });
  return lines.join('\n');
}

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
