import { openHelp } from '../screens/help/screen.ts';
import { openPalette, PALETTE_KEY } from '../screens/palette.ts';
import { openSettings } from '../screens/settings/screen.ts';
import { PALETTE } from '../screens/wording.ts';
import { SETTINGS_MENU } from '../wording.ts';
import { backKey, globalKeys } from './binding.ts';
import { KEY_GROUPS, KEY_HELP, KEY_HINTS, NOT_NOW } from './wording.ts';

export const GLOBAL_KEYS = globalKeys(KEY_GROUPS.everywhere, [
  { keys: [PALETTE_KEY], help: PALETTE.help, hint: PALETTE.hint, run: openPalette },
  { keys: [','], help: SETTINGS_MENU.open, hint: SETTINGS_MENU.openHint, run: openSettings },
  backKey('escape'),
  { keys: ['?'], help: KEY_HELP.help, hint: KEY_HINTS.help, essential: true, run: ({ app }) => openHelp(app) },
  {
    keys: ['q'],
    help: KEY_HELP.quit,
    hint: ({ app }) => (app.onBoard ? KEY_HINTS.quit : undefined),
    run: ({ app }) => (app.onBoard ? app.terminal.quit() : app.pop()),
  },
  {
    keys: ['ctrl+z'],
    help: KEY_HELP.suspend,
    disabled: () => (process.platform === 'win32' ? NOT_NOW.cannotSuspend : undefined),
    // Signal the whole process group, as Ctrl-Z does when the terminal is not in raw mode.
    run: ({ app }) => app.terminal.suspendFor(() => void process.kill(0, 'SIGTSTP')),
  },
  { keys: ['ctrl+c'], help: KEY_HELP.quitNow, run: ({ app }) => app.terminal.quit() },
]);
