import type { BoardScope, Environment, Session } from '../core/index.ts';
import { App } from './app.ts';
import type { Size } from './draw/picture.ts';
import { KEYMAP } from './keymap.ts';
import { BOARD_SCREEN } from './screens/board/screen.ts';
import { NEW_BOARD } from './screens/board/state.ts';
import type { Settings } from './settings.ts';
import type { SettingsFile } from './settings-file.ts';
import { shadeFromEnvironment } from './theme.ts';

export interface AppOptions {
  session: Session;
  env: Environment;
  settings: Settings;
  settingsFile?: SettingsFile | undefined;
  scope: BoardScope;
  size: Size;
  readOnly: boolean;
  still: boolean;
}

/** The board with its first frame ready. Throws if the database cannot be read. */
export function createApp({ session, env, ...state }: AppOptions): App {
  const app = new App(session, env, KEYMAP, {
    ...state,
    shade: shadeFromEnvironment(env),
    stack: [{ kind: BOARD_SCREEN, state: NEW_BOARD }],
    now: session.clock(),
  });
  app.loadOrThrow();
  app.draw();
  return app;
}
