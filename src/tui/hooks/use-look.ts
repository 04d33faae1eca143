import { createContext, use } from 'react';
import type { Language, Phrase } from '../../core/index.ts';
import type { Symbols } from '../symbols.ts';
import type { Theme } from '../theme.ts';

/** The words, symbols and colours. They change only with the settings, so reading them does not defeat `memo`. */
export interface Look {
  language: Language;
  translate(phrase: Phrase): string;
  symbols: Symbols;
  theme: Theme;
}

export const LookContext = createContext<Look | undefined>(undefined);

export function useLook(): Look {
  const look = use(LookContext);
  if (!look) throw new Error('useLook needs a LookContext above it.');
  return look;
}
