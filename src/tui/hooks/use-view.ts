import { createContext, use } from 'react';
import type { ViewContext } from '../screen.ts';
import { useRoom } from './use-room.ts';

export const ScreenViewContext = createContext<ViewContext | undefined>(undefined);

/**
 * The context that a screen's `load` gets, with the time and the shared state. It changes in every frame, so a memoised
 * row should use `useLook` instead.
 */
export function useView(): ViewContext {
  const view = use(ScreenViewContext);
  const room = useRoom();
  if (!view) throw new Error('useView needs a ScreenViewContext above it.');
  return { ...view, ...room };
}
