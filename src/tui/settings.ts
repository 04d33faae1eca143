import { type Environment, LANGUAGES, type Language, localeLanguage, parseChoice } from '../core/index.ts';

/** The values of each setting, in the menu's order. */
const CHOICES = {
  language: ['auto', ...LANGUAGES],
  theme: ['auto', 'light', 'dark'],
  layout: ['auto', 'columns', 'groups'],
  symbols: ['unicode', 'ascii'],
  mouse: [true, false],
  bell: [true, 'notify', false],
} as const;

export type Settings = { readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

export const DEFAULT_SETTINGS: Settings = {
  language: 'auto',
  theme: 'auto',
  layout: 'auto',
  symbols: 'unicode',
  mouse: true,
  bell: false,
};

export type SettingName = keyof Settings;
export type SettingValue = Settings[SettingName];

export const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as readonly SettingName[];

export const choicesOf = (name: SettingName): readonly SettingValue[] => CHOICES[name];

export interface SettingFlags {
  layout?: string | undefined;
  lang?: string | undefined;
  theme?: string | undefined;
}

export function withFlags(settings: Settings, { layout, lang, theme }: SettingFlags): Settings {
  return {
    ...settings,
    ...(layout !== undefined && { layout: parseChoice(layout, CHOICES.layout, 'layout') }),
    ...(lang !== undefined && { language: parseChoice(lang, CHOICES.language, 'language') }),
    ...(theme !== undefined && { theme: parseChoice(theme, CHOICES.theme, 'theme') }),
  };
}

export function languageOf({ language }: Settings, env: Environment): Language {
  return language === 'auto' ? localeLanguage(env) : language;
}
