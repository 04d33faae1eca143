import path from 'node:path';
import chalk from 'chalk';
import { render } from 'ink';
import { type Environment, openSession, personName, type Workspace } from '../core/index.ts';
import type { App } from './app.ts';
import { ringWhenNeeded } from './bell.ts';
import { createApp } from './create-app.ts';
import type { Size } from './geometry.ts';
import { mount, stillFrame } from './root.tsx';
import { DEFAULT_SETTINGS, type SettingFlags, withFlags } from './settings.ts';
import { loadSettings, settingsFileOf } from './settings-file.ts';
import type { Caption } from './state.ts';
import { SETTINGS_FILE } from './wording.ts';

export interface BoardOptions extends SettingFlags {
  workspace: Workspace;
  /** The folder that holds `bin`. */
  installFolder: string;
  allProjects: boolean;
  user?: string | undefined;
  readOnly: boolean;
  once: boolean;
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
  /** The demo's commentary. It is asked for a caption several times a second. */
  narrate?: () => Caption;
  /** Aborting it closes the board. */
  stop?: AbortSignal;
}

/** Waiting for the write lock blocks the screen, so the board gives up soon and tries again later. */
const BUSY_MS = 50;
const STILL_SIZE: Size = { width: 100, height: 50 };
const NARROWEST_STILL = 30;
const CAPTION_MS = 250;

export async function openBoard(options: BoardOptions): Promise<void> {
  const { workspace, stdin, stdout, readOnly } = options;
  const { env } = workspace;
  const still = options.once || !stdin.isTTY || !stdout.isTTY || env.TERM === 'dumb';
  // A frame for a pipe is command output, which the saved settings never change.
  const settingsFile = still ? undefined : settingsFileOf(workspace);
  const saved = settingsFile && loadSettings(settingsFile);
  const settings = withFlags(saved?.settings ?? DEFAULT_SETTINGS, options);
  const session = openSession(workspace, { caller: personName(workspace, options.user), busyMs: BUSY_MS });
  try {
    const scope = { allProjects: options.allProjects };
    const size = still ? stillSize(stdout, env) : sizeOf(stdout);
    const launcher = { bin: path.join(options.installFolder, 'bin', 't2a'), workspace };
    const app = createApp({ session, env, launcher, settings, settingsFile, scope, size, readOnly, still });
    if (saved?.fault) app.notify(SETTINGS_FILE.damaged, 'warning');
    if (still) stdout.write(stillFrame(app));
    else await runFullScreen(app, options);
  } finally {
    session.store.close();
  }
}

function sizeOf({ columns, rows }: NodeJS.WriteStream): Size {
  return { width: columns || 80, height: rows || 24 };
}

function stillSize({ columns }: NodeJS.WriteStream, env: Environment): Size {
  const width = columns || Number(/^\d{1,3}$/.exec(env.COLUMNS ?? '')) || STILL_SIZE.width;
  return { ...STILL_SIZE, width: Math.max(NARROWEST_STILL, width) };
}

async function runFullScreen(app: App, { stdin, stdout, narrate, stop }: BoardOptions): Promise<void> {
  if (stop?.aborted) return;
  if (narrate) {
    app.update({ caption: narrate() });
    app.loadOrThrow();
  }
  // Ink styles text with Chalk. The theme has already chosen colours that the terminal can show.
  chalk.level = 3;
  const ink = mount(app, (root) =>
    render(root, {
      stdin,
      stdout,
      alternateScreen: true,
      incrementalRendering: true,
      interactive: true,
      exitOnCtrlC: false,
      patchConsole: false,
      isScreenReaderEnabled: false,
    }),
  );
  const resize = (): void => {
    app.update({ size: sizeOf(stdout) });
    app.refresh();
    app.renderNow();
  };
  // After a hang-up, writing to the terminal fails; the board then exits without a message.
  const leave = (): void => ink.unmount();
  // Thrown again once the screen is restored: an error printed on the alternate screen would vanish with it.
  const crashes: unknown[] = [];
  const crash = (error: unknown): void => {
    crashes.push(error);
    ink.unmount();
  };
  // Ahead of Ink's own listener, which would draw the old frame into the new size.
  stdout.prependListener('resize', resize).on('error', leave);
  stdin.on('end', leave).on('error', leave);
  process.on('uncaughtException', crash);
  stop?.addEventListener('abort', leave);
  const narrating =
    narrate &&
    setInterval(() => {
      const caption = narrate();
      if (caption === app.state.caption) return;
      app.update({ caption });
      app.draw();
    }, CAPTION_MS);
  const silence = ringWhenNeeded(app, (sequence) => stdout.write(sequence));
  try {
    await ink.waitUntilExit();
    if (crashes.length) throw crashes[0];
  } finally {
    silence();
    clearInterval(narrating);
    stdout.off('resize', resize);
    process.off('uncaughtException', crash);
    stdin.off('end', leave).pause();
  }
}
