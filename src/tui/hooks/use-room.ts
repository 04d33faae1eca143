import { createContext, use } from 'react';
import type { Size } from '../geometry.ts';

export const RoomContext = createContext<Size>({ width: 80, height: 24 });

/** The most space there is: between the header and the footer, inside a dialog, or in the nearest `Room`. */
export function useRoom(): Size {
  return use(RoomContext);
}
