import { setImmediate } from 'node:timers/promises';
import { Box, Text, useApp, useCursor, useStdin, useStdout } from 'ink';
import { type ReactElement, useLayoutEffect, useSyncExternalStore } from 'react';
import type { App } from './app.ts';
import { listen } from './input/listen.ts';
import { poll } from './poll.ts';
import { TerminalModes } from './terminal-modes.ts';
import { keepTitle } from './window-title.ts';

/** All of the React there is: it connects an App to a terminal, and draws the rows that the App has finished. */
export function InkBoard({ app }: { app: App }): ReactElement {
  const { rows, cursor } = useSyncExternalStore(app.subscribe, () => app.printed);
  useCursor().setCursorPosition(cursor);
  useTerminal(app);
  return (
    <Box flexDirection="column">
      {rows.map((row, y) => (
        <Text key={y} wrap="truncate">
          {row || ' '}
        </Text>
      ))}
    </Box>
  );
}

/** Ink only stops listening. Node would go on reading, and take the first keys that are meant for an editor. */
async function stopReading(stdin: NodeJS.ReadableStream): Promise<void> {
  // A pause has no effect until the stream has noticed that its listeners are gone.
  await setImmediate();
  stdin.pause();
  // The pause takes effect a tick later. Waiting for it stops it from cancelling an immediate resume, as after Ctrl-Z.
  await setImmediate();
}

/** A layout effect, because Ink runs its clean-up on every way out: quitting, a signal and a crash. */
function useTerminal(app: App): void {
  const { exit, suspendTerminal } = useApp();
  const { stdin, setRawMode } = useStdin();
  const { stdout } = useStdout();
  useLayoutEffect(() => {
    const modes = new TerminalModes(stdout);
    const attach = (): (() => void) => {
      const stops = [
        modes.enter(app.printed.mouse),
        app.subscribe(() => modes.reportMouse(app.printed.mouse)),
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
  }, [app, exit, suspendTerminal, stdin, setRawMode, stdout]);
}
