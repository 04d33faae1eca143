import { Box, type BoxProps, type DOMElement } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { useLook } from '../hooks/use-look.ts';
import { TARGETS } from '../mouse/hit-test.ts';
import type { MouseTarget } from '../mouse/target.ts';

export interface ClickableProps extends BoxProps {
  target: MouseTarget | undefined;
  children?: ReactNode;
}

/** A Box that the mouse can hit, unless it is behind a dialog. */
export function Clickable({ target, ...props }: ClickableProps): ReactElement {
  const { faded } = useLook().theme;
  const register = (box: DOMElement | null): void => {
    if (box) TARGETS.set(box, faded ? undefined : target);
  };
  return <Box ref={register} {...props} />;
}
