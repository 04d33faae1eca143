import { displayWidth, padEnd } from '../../core/index.ts';
import { wrapIndented } from '../shell/output/indent.ts';
import type { Screen } from '../shell/output/screen.ts';
import type { Check } from './checks.ts';
import { CHECK_NAMES, LEVELS } from './wording.ts';

export function checkList(screen: Screen, checks: readonly Check[]): string {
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
