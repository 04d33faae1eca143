import type { BoardOverview, BoardScope, Environment, EventSpan, Language, Phrase, UndoStep } from '../core/index.ts';
import type { BackgroundJob } from './fleet/background-job.ts';
import type { Launcher } from './fleet/child.ts';
import type { Size } from './geometry.ts';
import type { Marks } from './marks/marks.ts';
import type { Screen } from './screen.ts';
import { languageOf, type Settings } from './settings.ts';
import type { SettingsFile } from './settings-file.ts';
import { SYMBOLS, type Symbols, withAsciiSymbols } from './symbols.ts';
import type { Shade } from './theme.ts';

export interface Notice {
  message: Phrase;
  tone: 'accent' | 'success' | 'warning' | 'danger';
  until: number;
}

export interface PastAction extends UndoStep {
  /** The notice that the footer showed for this action. */
  notice: Phrase;
}

/** What the demo says about the board. */
export interface Caption {
  title: Phrase;
  /** What there is to see, and whether it has happened yet. */
  sights: { name: Phrase; seen: boolean }[];
  line: Phrase;
}

/** The state that all screens share. */
export interface State {
  settings: Settings;
  /** Where changes to the settings are kept; without it they last for this run. */
  settingsFile?: SettingsFile | undefined;
  size: Size;
  scope: BoardScope;
  /** As it was typed. It narrows the board, and none of the other views. */
  filter?: string | undefined;
  readOnly: boolean;
  /** The board prints one frame and exits, as it does for a pipe. That frame has no selection and no key hints. */
  still: boolean;
  /** The terminal's background, for the theme that follows it. */
  shade: Shade;
  /** The open screens. The board is the first, and the last receives the keys. */
  stack: readonly Screen[];
  notice?: Notice | undefined;
  caption?: Caption | undefined;
  marks?: Marks | undefined;
  /** The person's actions that can be undone, oldest first. */
  past: readonly PastAction[];
  /**
   * The events of undone actions, and of the undos themselves. They do not stand in the way of undoing older actions.
   */
  cancelled: readonly EventSpan[];
  /** Why the latest action cannot be undone, as of the last refresh. */
  cannotUndo?: Phrase | undefined;
  /** Set while a change waits for a locked database. Aborting it gives up. */
  saving?: AbortController | undefined;
  launcher?: Launcher | undefined;
  /** The latest landing, revert or start of a runner that this board began. */
  backgroundJob?: BackgroundJob | undefined;
  /** The check command that the person typed for landing or reverting. It is used instead of the saved one. */
  typedCheck?: string | undefined;
  /** The time and the database, as of the last refresh. */
  now: number;
  overview?: BoardOverview | undefined;
  /** Why the last refresh failed. The screens keep what they had. */
  trouble?: Phrase | undefined;
}

/** What any view needs in order to put something into words. */
export interface RenderContext {
  language: Language;
  translate(phrase: Phrase): string;
  symbols: Symbols;
  now: number;
}

export function wordsOf(settings: Settings, env: Environment): Omit<RenderContext, 'now'> {
  const language = languageOf(settings, env);
  const translate = (phrase: Phrase): string =>
    settings.symbols === 'ascii' ? withAsciiSymbols(phrase[language]) : phrase[language];
  return { language, translate, symbols: SYMBOLS[settings.symbols] };
}
