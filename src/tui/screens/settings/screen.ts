/** The settings menu. A change shows at once, and is saved at once. */

import type { Phrase } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import { type AnyContext, backKey, screenKeys } from '../../keys/binding.ts';
import { cycled } from '../../keys/list.ts';
import type { ScreenContext, ScreenKind } from '../../screen.ts';
import { choicesOf, SETTING_NAMES, type SettingName, type SettingValue } from '../../settings.ts';
import { loadSettings, saveSettings } from '../../settings-file.ts';
import { SETTINGS_FILE, SETTINGS_MENU } from '../../wording.ts';
import { type MenuState, SettingsMenu } from './settings-menu.tsx';

type MenuContext = ScreenContext<MenuState>;

function faultOf({ state }: App): Phrase | undefined {
  return state.settingsFile && loadSettings(state.settingsFile).fault;
}

function choose({ app, set }: MenuContext, name: SettingName, value: SettingValue): void {
  const { settings, settingsFile } = app.state;
  app.update({ settings: { ...settings, [name]: value } });
  const failure = settingsFile && saveSettings(settingsFile, { [name]: value });
  if (failure) app.notify(SETTINGS_FILE.notSaved, 'warning');
  set({ name, fault: failure ?? faultOf(app) });
}

function step({ state, set }: MenuContext, direction: 1 | -1): void {
  set({ name: cycled(SETTING_NAMES, state.name, direction) });
}

const SETTINGS_SCREEN: ScreenKind<MenuState> = {
  overlay: true,
  modal: true,
  View: SettingsMenu,
  onClick(target, context) {
    if (target?.kind === 'pane') return;
    if (target?.kind !== 'setting') context.app.pop();
    else if (target.value === undefined) context.set({ name: target.name });
    else choose(context, target.name, target.value);
  },
};

export function openSettings({ app }: AnyContext): void {
  app.push(SETTINGS_SCREEN, { name: 'language', fault: faultOf(app) });
}

export const SETTINGS_KEYS = screenKeys(SETTINGS_SCREEN, SETTINGS_MENU.title, [
  { keys: ['down', 'j'], opposite: ['up', 'k'], help: SETTINGS_MENU.step, run: step },
  {
    keys: ['right', 'l', 'enter', 'space'],
    opposite: ['left', 'h'],
    help: SETTINGS_MENU.change,
    hint: SETTINGS_MENU.changeHint,
    run(context, direction) {
      const { name } = context.state;
      choose(context, name, cycled(choicesOf(name), context.app.state.settings[name], direction));
    },
  },
  backKey('escape', 'q', ','),
]);
