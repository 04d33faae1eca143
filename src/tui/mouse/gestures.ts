import type { MouseInput } from '../input/decode.ts';
import type { ScreenContext } from '../screen.ts';

export const WHEEL_LINES = 3;

export function isClick({ action, button }: MouseInput): boolean {
  return action === 'press' && button === 'left';
}

/** 1 for down, -1 for up, and nothing unless the wheel has turned. */
export function wheelDirection({ action, button }: MouseInput): 1 | -1 | undefined {
  if (action !== 'wheel' || button === 'other') return undefined;
  return button === 'down' ? 1 : -1;
}

/** For any screen that scrolls by lines. */
export function scrollByWheel(input: MouseInput, { state, set }: ScreenContext<{ scroll: number }>): void {
  const direction = wheelDirection(input);
  if (direction) set({ scroll: state.scroll + direction * WHEEL_LINES });
}
