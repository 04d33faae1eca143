import { wrapIndented } from '../shell/output/indent.ts';
import type { Screen } from '../shell/output/screen.ts';
import type { Check } from './checks.ts';

export function checkList(screen: Screen, checks: readonly Check[]): string {
  const { paint } = screen;
  const marks = { ok: paint.green('ok  '), warn: paint.yellow('warn'), fail: paint.red.bold('FAIL') };
  const nameWidth = Math.max(...checks.map(({ name }) => name.length));
  const lines = checks.map(({ name, level, detail, hint }) => {
    const lead = `${marks[level]}  ${name.padEnd(nameWidth)}  `;
    return wrapIndented(screen, lead, hint ? `${detail}\n${hint}` : detail, nameWidth + 8);
  });
  return lines.join('\n');
}
