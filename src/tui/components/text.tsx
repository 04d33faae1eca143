import { Box, Text as InkText, type TextProps as InkTextProps } from 'ink';
import type { ReactElement } from 'react';
import { useLook } from '../hooks/use-look.ts';
import { SYMBOLS } from '../symbols.ts';
import { colourOf, type Role } from '../theme.ts';

export interface TextProps extends Omit<InkTextProps, 'color'> {
  tone?: Role | undefined;
}

/** Ink's Text, coloured by the theme. */
export function Text({ tone, ...props }: TextProps): ReactElement {
  const { theme, symbols } = useLook();
  const style = theme.faded ? { wrap: props.wrap, children: props.children } : props;
  const color = colourOf(theme, tone);
  if (props.wrap !== 'truncate' || symbols === SYMBOLS.unicode) return <InkText {...style} color={color} />;
  // Ink's ellipsis is not ASCII and cannot be changed, so the text is cut without one.
  return (
    <Box height={1} overflowY="hidden">
      <InkText {...style} color={color} wrap="hard" />
    </Box>
  );
}
