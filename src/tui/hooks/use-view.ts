import { createContext, use } from 'react';
import type { ViewContext } from '../screen.ts';
import { useRoom } from './use-room.ts';

export const ScreenViewContext = createContext<ViewContext | undefined>(undefined);

/** What `load` is given, with the clock and the shared state. It is new in every frame, so rows should not read it. */
export function useView(): ViewContext {
  const view = use(ScreenViewContext);
  const room = useRoom();
  if (!view) throw new Error('useView needs a ScreenViewContext above it.');
  return { ...view, ...room };
}
