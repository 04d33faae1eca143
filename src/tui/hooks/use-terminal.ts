import { setImmediate } from 'node:timers/promises';
import { type DOMElement, useApp, useStdin, useStdout } from 'ink';
import { type RefObject, useLayoutEffect } from 'react';
import type { App } from '../app.ts';
import { listen } from '../input/listen.ts';
import { targetAt } from '../mouse/hit-test.ts';
import { poll } from '../poll.ts';
import { TerminalModes } from '../terminal-modes.ts';
import { keepTitle } from '../window-title.ts';

/** Ink only removes its listeners. Node would go on reading stdin, and swallow the first keys meant for an editor. */
async function stopReading(stdin: NodeJS.ReadableStream): Promise<void> {
  // A pause has no effect until the stream has noticed that its listeners are gone.
  await setImmediate();
  stdin.pause();
  // The pause takes effect a tick later. Waiting for it stops it from cancelling an immediate resume, as after Ctrl-Z.
  await setImmediate();
}

/**
 * Connects the app to the keyboard, the mouse and the database's changes. It is a layout effect, because Ink runs the
 * clean-up of those on every way out: quitting, a signal and a crash.
 */
export function useTerminal(app: App, frame: RefObject<DOMElement | null>): void {
  const { exit, suspendTerminal } = useApp();
  const { stdin, setRawMode } = useStdin();
  const { stdout } = useStdout();
  useLayoutEffect(() => {
    const modes = new TerminalModes(stdout);
    const attach = (): (() => void) => {
      const stops = [
        modes.enter(app.state.settings.mouse),
        app.subscribe(() => modes.reportMouse(app.state.settings.mouse)),
        listen(stdin, (inputs) => app.handle(inputs)),
        poll(app),
        keepTitle(app, (sequence) => modes.write(sequence)),
      ];
      return () => {
        for (const stop of stops.splice(0)) stop();
      };
    };
    setRawMode(true);
    let detach = attach();
    let mounted = true;
    app.terminal = {
      quit: () => exit(),
      copy: (text) => void stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`),
      targetAt: (point) => (frame.current ? targetAt(frame.current, point) : undefined),
      suspendFor: async (work) => {
        detach();
        try {
          await suspendTerminal(() => stopReading(stdin).then(work));
        } finally {
          if (mounted) detach = attach();
        }
      },
    };
    return () => {
      mounted = false;
      detach();
      setRawMode(false);
    };
  }, [app, frame, exit, suspendTerminal, stdin, setRawMode, stdout]);
}
