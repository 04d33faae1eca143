import type { App } from '../../app.ts';
import { activeGroups, backKey, screenKeys } from '../../keys/binding.ts';
import { SCROLL_KEYS } from '../../keys/scrolling.ts';
import { KEY_GROUPS } from '../../keys/wording.ts';
import { isClick, scrollByWheel } from '../../mouse/gestures.ts';
import type { ScreenKind } from '../../screen.ts';
import { HelpDialog, type HelpState } from './help-dialog.tsx';

export function openHelp(app: App): void {
  app.push(HELP_SCREEN, { groups: activeGroups(app.keymap, app.top, app.state), scroll: 0 });
}

const HELP_SCREEN: ScreenKind<HelpState> = {
  overlay: true,
  modal: true,
  onMouse: (input, _target, context) => (isClick(input) ? context.app.pop() : scrollByWheel(input, context)),
  View: HelpDialog,
};

export const HELP_KEYS = screenKeys(HELP_SCREEN, KEY_GROUPS.help, [
  ...SCROLL_KEYS,
  backKey('escape', 'q', '?', 'enter'),
]);
