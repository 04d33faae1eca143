/** The settings menu. A change shows at once, and is saved at once. */

import type { Phrase } from '../../core/index.ts';
import type { App } from '../app.ts';
import { cells, fit, fitHeight, gap, type Line, styled, text, widthOf } from '../draw/line.ts';
import { BOX_MARGIN, box } from '../draw/picture.ts';
import { wrap } from '../draw/wrap.ts';
import { type AnyContext, backKey, screenKeys } from '../keys/binding.ts';
import { cycled } from '../keys/list.ts';
import type { ScreenContext, ScreenKind, ViewContext } from '../screen.ts';
import { choicesOf, SETTING_NAMES, type SettingName, type SettingValue } from '../settings.ts';
import { loadSettings, saveSettings } from '../settings-file.ts';
import { safeLine } from '../text/safe-text.ts';
import { marked } from '../views/emphasis.ts';
import { CHOSEN_NOTES, SETTING_LABELS, SETTING_NOTES, SETTINGS_FILE, SETTINGS_MENU, VALUE_LABELS } from '../wording.ts';

interface MenuState {
  name: SettingName;
  fault: Phrase | undefined;
}

type MenuContext = ScreenContext<MenuState>;

const WIDEST = 48;
const LABEL_WIDTH = 9;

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

/** Every value where they fit, and otherwise the current one between two arrows. */
function valuesLine(name: SettingName, all: boolean, { shared, translate, symbols }: ViewContext): Line {
  const current = shared.settings[name];
  const target = (value: SettingValue) => ({ kind: 'setting', name, value }) as const;
  if (!all) {
    const [previous, next] = [cycled(choicesOf(name), current, -1), cycled(choicesOf(name), current, 1)];
    return [
      text(`${symbols.left} `, { role: 'muted', target: target(previous) }),
      text(translate(VALUE_LABELS[`${current}`]), { role: 'accent', bold: true, target: target(next) }),
      text(` ${symbols.right}`, { role: 'muted', target: target(next) }),
    ];
  }
  return choicesOf(name).map((value) => {
    const chosen = value === current;
    const words = `${chosen ? symbols.live : symbols.pending} ${translate(VALUE_LABELS[`${value}`])}`;
    const style = { role: chosen ? 'accent' : 'muted', bold: chosen, target: target(value) } as const;
    return text(words + gap(12 - cells(words)).text, style);
  });
}

function menuLines({ name: selected, fault }: MenuState, width: number, context: ViewContext): Line[] {
  const { translate, shared, symbols } = context;
  const all = SETTING_NAMES.every((name) => widthOf(valuesLine(name, true, context)) + LABEL_WIDTH + 2 <= width);
  const rows = SETTING_NAMES.map((name) => {
    const label = fit([text(translate(SETTING_LABELS[name]), { bold: name === selected })], LABEL_WIDTH);
    const line = [gap(1), ...label, ...valuesLine(name, all, context)];
    const row = marked(line, name === selected ? 'selected' : undefined, width, context);
    return styled(row, { target: { kind: 'setting', name } });
  });
  const room = context.height - BOX_MARGIN.height - rows.length - 1;
  const paragraph = (words: Phrase, role: 'muted' | 'danger', most = room): Line[] =>
    wrap([text(safeLine(translate(words)), role)], width, most, symbols.ellipsis);
  const noteOf = (name: SettingName): Phrase =>
    (shared.settings[name] !== 'auto' && CHOSEN_NOTES[name]) || SETTING_NOTES[name];
  const noteHeight = Math.max(...SETTING_NAMES.map((name) => paragraph(SETTING_NOTES[name], 'muted').length));
  const notes = fault
    ? [...paragraph(fault, 'danger'), ...paragraph(SETTINGS_FILE.leftAlone, 'muted')]
    : [
        // As tall as the tallest, so that the menu keeps still while the selection moves.
        ...fitHeight(paragraph(noteOf(selected), 'muted'), noteHeight),
        ...(shared.settingsFile ? paragraph(SETTINGS_FILE.keptFor(shared.settingsFile.profile), 'muted') : []),
      ];
  return room > 0 ? [...rows, [], ...notes.slice(0, room)] : rows;
}

function step({ state, set }: MenuContext, direction: 1 | -1): void {
  set({ name: cycled(SETTING_NAMES, state.name, direction) });
}

const SETTINGS_SCREEN: ScreenKind<MenuState> = {
  overlay: true,
  modal: true,
  view(state, context) {
    const width = Math.min(WIDEST, context.width - BOX_MARGIN.width);
    const content = { lines: menuLines(state, width, context) };
    const { lines } = box(context.translate(SETTINGS_MENU.title), content, width, context.symbols);
    return { lines: lines.map((line) => styled(line, { target: { kind: 'pane' } })) };
  },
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
