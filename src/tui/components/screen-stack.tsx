import { Box } from 'ink';
import { type ReactElement, useMemo } from 'react';
import type { App } from '../app.ts';
import { LookContext, useLook } from '../hooks/use-look.ts';
import { useRoom } from '../hooks/use-room.ts';
import { ScreenViewContext } from '../hooks/use-view.ts';
import type { Screen } from '../screen.ts';

const OVERLAY = { position: 'absolute', top: 0, left: 0, alignItems: 'center', justifyContent: 'center' } as const;

/** The top screen. An overlay is centred on those below it, which fade and stop being clickable. */
export function ScreenStack({ app }: { app: App }): ReactElement {
  const { width, height } = useRoom();
  const look = useLook();
  const faded = useMemo(() => ({ ...look, theme: { ...look.theme, faded: true } }), [look]);
  // A frame for a pipe is only as long as it needs to be.
  const size = app.state.still ? { width, maxHeight: height } : { width, height };
  return (
    <Box {...size} flexShrink={0} overflowY="hidden">
      {app.visible.map((screen) => (
        <Box
          key={app.state.stack.indexOf(screen)}
          {...size}
          flexDirection="column"
          {...(screen.kind.overlay && OVERLAY)}
        >
          <LookContext value={screen === app.top ? look : faded}>
            <ScreenView app={app} screen={screen} />
          </LookContext>
        </Box>
      ))}
    </Box>
  );
}

function ScreenView({ app, screen }: { app: App; screen: Screen }): ReactElement {
  const { state, set, view } = app.context(screen);
  const { View } = screen.kind;
  return (
    <ScreenViewContext value={view}>
      <View state={state} set={set} redraw={() => app.draw()} />
    </ScreenViewContext>
  );
}
