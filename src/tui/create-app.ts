import type { Environment, Session } from '../core/index.ts';
import { App } from './app.ts';
import { KEYMAP } from './keymap.ts';
import { BOARD_SCREEN } from './screens/board/screen.ts';
import { NEW_BOARD } from './screens/board/state.ts';
import type { State } from './state.ts';
import { shadeFromEnvironment } from './theme.ts';

interface AppOptions
  extends Pick<State, 'settings' | 'settingsFile' | 'scope' | 'size' | 'readOnly' | 'still' | 'launcher'> {
  session: Session;
  env: Environment;
}

/** Creates the board, and loads the data for its first frame. Throws if the database cannot be read. */
export function createApp({ session, env, ...state }: AppOptions): App {
  const app = new App(session, env, KEYMAP, {
    ...state,
    shade: shadeFromEnvironment(env),
    stack: [{ kind: BOARD_SCREEN, state: NEW_BOARD }],
    past: [],
    cancelled: [],
    now: session.clock(),
  });
  app.loadOrThrow();
  return app;
}
