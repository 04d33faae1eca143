import { Box, type DOMElement, useCursor } from 'ink';
import { type ReactElement, type RefObject, useLayoutEffect, useRef, useState } from 'react';
import type { TextInput } from '../fields/field.ts';
import { visiblePart } from '../fields/scroll.ts';
import type { Point, Size } from '../geometry.ts';
import { useLook } from '../hooks/use-look.ts';
import { positionOf } from '../mouse/hit-test.ts';
import { cut } from '../text/cells.ts';
import { Text } from './text.tsx';

/** What the bar adds to a field's width. */
export const BAR_WIDTH = 2;

interface TextFieldProps extends Size {
  field: TextInput;
  /** Shows while the field is empty. */
  placeholder?: string;
  focused?: boolean;
  /** A bar on the left, which is heavy while the field has the cursor. */
  bar?: boolean;
}

/** Shows a field and its caret. The screen that owns the field handles typing, with `editField`. */
export function TextField(props: TextFieldProps): ReactElement {
  const { field, width, height, placeholder = '', focused = true, bar = true } = props;
  const { symbols, theme } = useLook();
  const box = useRef<DOMElement>(null);
  const { text, caret } = visiblePart(field, { width, height });
  return (
    <Box flexShrink={0}>
      {bar && (
        <Box width={BAR_WIDTH} flexShrink={0}>
          <Text tone={focused ? 'accent' : 'border'}>
            {Array(height)
              .fill(focused ? symbols.selected : symbols.upright)
              .join('\n')}
          </Text>
        </Box>
      )}
      <Box ref={box} width={width} height={height} flexShrink={0}>
        {field.value ? <Text>{text}</Text> : <Text tone="muted">{cut(placeholder, width, symbols.ellipsis)}</Text>}
      </Box>
      {focused && !theme.faded && <Caret box={box} at={caret} />}
    </Box>
  );
}

/** A component of its own, because `useCursor` in a field without the focus would hide the cursor. */
function Caret({ box, at }: { box: RefObject<DOMElement | null>; at: Point }): null {
  useCaret(box, at);
  return null;
}

/**
 * Puts the terminal's real cursor, which input methods follow, at a point in a box. Only one component may use this
 * hook at a time.
 */
function useCaret(box: RefObject<DOMElement | null>, caret: Point): void {
  const [origin, setOrigin] = useState<Point>();
  useCursor().setCursorPosition(origin && { x: origin.x + caret.x, y: origin.y + caret.y });
  useLayoutEffect(() => {
    const found = box.current && positionOf(box.current);
    if (found && (found.x !== origin?.x || found.y !== origin.y)) setOrigin(found);
  });
}
