/** `run --save`. */
import { plainLine, runSettingLines, saveRunSettings } from '../../core/index.ts';
import type { Reply } from '../shell/output/output.ts';
import { type Flags, settingsFrom } from '../../core/pipeline/settings.ts';
import * as say from './wording.ts';

export function saveFlags(flags: Flags): Reply {
  // Refuses what a run would refuse.
  settingsFrom(flags, undefined);
  const data = saveRunSettings({ env: process.env, cwd: process.cwd() }, flags);
  return {
    data,
    text: ({ translate }) => `${translate(say.savedIn(plainLine(data.path)))}\n${runSettingLines(data.run)}`,
    hint: say.AFTER_SAVING,
  };
}
