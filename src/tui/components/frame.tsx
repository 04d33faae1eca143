import { Box, type DOMElement } from 'ink';
import { type ReactElement, type Ref, useMemo } from 'react';
import { truncate } from '../../core/index.ts';
import type { App } from '../app.ts';
import type { Size } from '../geometry.ts';
import { type Look, LookContext, useLook } from '../hooks/use-look.ts';
import { ScreenViewContext } from '../hooks/use-view.ts';
import { activeGroups } from '../keys/binding.ts';
import { hintsOf } from '../keys/hints.ts';
import { marksOn } from '../marks/marks.ts';
import { isTooSmall, SMALLEST } from '../room.ts';
import { wordsOf } from '../state.ts';
import { colourDepth, hasTrueColour } from '../theme.ts';
import { CaptionBar } from './caption-bar.tsx';
import { Footer } from './footer.tsx';
import { Header } from './header.tsx';
import { Room } from './room.tsx';
import { ScreenStack } from './screen-stack.tsx';
import { Text } from './text.tsx';
import { TOO_SMALL } from './wording.ts';

/** The whole screen: the header, the open screens and the footer. */
export function Frame({ app, ref }: { app: App; ref?: Ref<DOMElement> }): ReactElement {
  const { env, state } = app;
  const { settings, size } = state;
  const shade = settings.theme === 'auto' ? state.shade : settings.theme;
  const look = useMemo(
    (): Look => ({
      ...wordsOf(settings, env),
      theme: { shade, depth: colourDepth(env), hasTrueColour: hasTrueColour(env) },
    }),
    [settings, env, shade],
  );
  const context = app.context();
  return (
    <Box ref={ref} width={size.width} flexDirection="column">
      <LookContext value={look}>
        {isTooSmall(state) ? (
          <TooSmall {...size} />
        ) : (
          <ScreenViewContext value={context.view}>
            <Room width={context.view.width} height={context.view.height}>
              <Header />
              <ScreenStack app={app} />
              <CaptionBar />
              <Footer
                hints={hintsOf(activeGroups(app.keymap, app.top, app.state), context)}
                marked={marksOn(app.top, state)?.ids.size}
              />
            </Room>
          </ScreenViewContext>
        )}
      </LookContext>
    </Box>
  );
}

function TooSmall({ width, height }: Size): ReactElement {
  const { translate } = useLook();
  const [title, needs, quit] = [TOO_SMALL.title, TOO_SMALL.needs(SMALLEST.width, SMALLEST.height), TOO_SMALL.quit]
    .slice(0, height)
    .map((words) => truncate(translate(words), width, ''));
  return (
    <Box width={width} height={height} flexDirection="column" alignItems="center" justifyContent="center">
      <Text tone="warning" bold>
        {title}
      </Text>
      <Text>{needs}</Text>
      <Text tone="muted">{quit}</Text>
    </Box>
  );
}
