/** The settings menu, and what can be wrong with its file. */
import { type Phrase, phrase } from '../core/index.ts';
import type { SettingName, SettingValue } from './settings.ts';

export const SETTINGS_MENU = {
  title: phrase('Settings', '设置'),
  open: phrase('Change the settings', '修改设置'),
  openHint: phrase('settings', '设置'),
  step: phrase('Next or previous setting', '下一项或上一项设置'),
  change: phrase('Next or previous value', '下一个或上一个取值'),
  changeHint: phrase('change', '更改'),
};

export const SETTING_LABELS: Record<SettingName, Phrase> = {
  language: phrase('Language', '语言'),
  theme: phrase('Theme', '主题'),
  layout: phrase('Layout', '布局'),
  symbols: phrase('Symbols', '符号'),
  mouse: phrase('Mouse', '鼠标'),
  bell: phrase('Bell', '响铃'),
};

export const SETTING_NOTES: Record<SettingName, Phrase> = {
  language: phrase('Auto follows the locale.', '自动：跟随系统的语言设置。'),
  theme: phrase("Auto follows the terminal's background.", '自动：跟随终端的背景色。'),
  layout: phrase('Auto picks columns on a wide terminal.', '自动：终端够宽时使用分栏。'),
  symbols: phrase('Pick ASCII if lines look out of step.', '线条对不齐时请选 ASCII。'),
  mouse: phrase('Off lets the terminal select text.', '关闭后可以用终端选择文字。'),
  bell: phrase('Rings or notifies when you are needed.', '有事需要你处理时响铃或通知。'),
};

/** In place of the note about auto, once another value is chosen. */
export const CHOSEN_NOTES: Partial<Record<SettingName, Phrase>> = {
  language: phrase('Used whatever the locale is.', '不随系统的语言设置变化。'),
  theme: phrase('Used whatever the background is.', '不随终端的背景色变化。'),
  layout: phrase('Used at every width.', '不随终端宽度变化。'),
};

/** Each language is named in that language, so that its speakers can find it whatever the board is set to. */
export const VALUE_LABELS: Record<`${SettingValue}`, Phrase> = {
  auto: phrase('auto', '自动'),
  en: phrase('English', 'English'),
  zh: phrase('简体中文', '简体中文'),
  light: phrase('light', '浅色'),
  dark: phrase('dark', '深色'),
  columns: phrase('columns', '分栏'),
  groups: phrase('groups', '分组'),
  unicode: phrase('Unicode', 'Unicode'),
  ascii: phrase('ASCII', 'ASCII'),
  true: phrase('on', '开'),
  notify: phrase('notify', '通知'),
  false: phrase('off', '关'),
};

export const SETTINGS_FILE = {
  damaged: phrase('ui.json has a fault; press , to see.', 'ui.json 有误，按 , 查看详情。'),
  notSaved: phrase('Not saved: it lasts until you quit.', '未能保存，仅在本次运行中有效。'),
  leftAlone: phrase('The file is as you left it. Correct it in an editor.', '文件未被改动，请在编辑器中修正。'),
  keptFor: (profile: string): Phrase => {
    if (profile === 'local') return phrase('Kept for this computer.', '为本机保存。');
    if (profile === 'ssh') return phrase('Kept for SSH logins.', '为 SSH 登录保存。');
    const device = profile.replace('device:', '');
    return phrase(`Kept for the device ${device}.`, `为设备 ${device} 保存。`);
  },
  badProfile: (path: string, profile: string): Phrase =>
    phrase(`In ${path}, "${profile}" must be an object.`, `${path} 中的 "${profile}" 必须是一个对象。`),
  badValue: (path: string, name: string, values: string): Phrase =>
    phrase(`In ${path}, "${name}" must be one of: ${values}.`, `${path} 中的 "${name}" 必须是以下之一：${values}。`),
};

/** The text of a notification. */
export const needsYou = (count: number): Phrase =>
  phrase(count === 1 ? '1 task needs you' : `${count} tasks need you`, `${count} 个任务待你处理`);
