/** Temporary: shows a screen that still has a `view` returning lines. It goes with the rest of this folder. */
import { Box, type DOMElement, Text } from 'ink';
import { type ReactElement, type RefObject, useRef } from 'react';
import { Clickable } from '../components/clickable.tsx';
import { useCaret } from '../hooks/use-caret.ts';
import { useLook } from '../hooks/use-look.ts';
import { useView } from '../hooks/use-view.ts';
import { type Hint, keyLabel } from '../keys/hints.ts';
import type { Target } from '../mouse/target.ts';
import type { Screen } from '../screen.ts';
import type { RenderContext } from '../state.ts';
import { TERMINAL_BACKGROUND } from '../theme.ts';
import { cells, clip, type Line, text, widthOf } from './line.ts';
import { paint } from './paint.ts';
import type { Point } from './picture.ts';

export function LegacyView({ screen }: { screen: Screen }): ReactElement {
  const view = useView();
  const { theme } = useLook();
  const box = useRef<DOMElement>(null);
  const picture = screen.kind.view?.(screen.state, view) ?? { lines: [] };
  const lines = picture.lines.slice(0, view.height).map((line) => clip(line, view.width));
  const opaque = { width: Math.max(0, ...lines.map(widthOf)), backgroundColor: TERMINAL_BACKGROUND };
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Box ref={box} flexDirection="column" {...(screen.kind.overlay && opaque)}>
        {lines.map((line, y) => (
          <Text key={y} wrap="truncate">
            {paint(theme.faded ? line.map((span) => text(span.text, 'border')) : line, theme) || ' '}
          </Text>
        ))}
        {lines.flatMap(areasOf).map((area, index) => (
          <Clickable key={index} position="absolute" height={1} {...area} />
        ))}
      </Box>
      {picture.cursor && !theme.faded && <Caret box={box} at={picture.cursor} />}
    </Box>
  );
}

function Caret({ box, at }: { box: RefObject<DOMElement | null>; at: Point }): null {
  useCaret(box, at);
  return null;
}

function areasOf(line: Line, top: number): { target: Target; left: number; top: number; width: number }[] {
  const areas: ReturnType<typeof areasOf> = [];
  let left = 0;
  for (const { text, target } of line) {
    const last = areas.at(-1);
    const width = cells(text);
    if (last && last.target === target && last.left + last.width === left) last.width += width;
    else if (target) areas.push({ target, left, top, width });
    left += width;
  }
  return areas;
}

export function hintLine({ key, opposite, label, task }: Hint, ui: RenderContext): Line {
  const target = (name: string): Target => ({ kind: 'key', key: name, task });
  return [
    ...(opposite ? [opposite, key] : [key]).map((name) =>
      text(keyLabel(name, ui), { role: 'accent', target: target(name) }),
    ),
    text(` ${ui.translate(label)}`, { role: 'muted', target: target(key) }),
  ];
}
