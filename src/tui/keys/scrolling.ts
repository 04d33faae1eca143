import type { ScreenContext } from '../screen.ts';
import type { Binding } from './binding.ts';
import { KEY_HELP, KEY_HINTS } from './wording.ts';

/** For any screen that scrolls by lines. Its `load` must keep `scroll` in range. */
export function scrolling<S extends { scroll: number }>(): Binding<ScreenContext<S>>[] {
  const by = ({ state, set }: ScreenContext<S>, lines: number): void => set({ ...state, scroll: state.scroll + lines });
  return [
    { keys: ['down', 'j'], opposite: ['up', 'k'], help: KEY_HELP.scroll, hint: () => KEY_HINTS.scroll, run: by },
    {
      keys: ['pagedown', 'space'],
      opposite: ['pageup'],
      help: KEY_HELP.page,
      run: (context, direction) => by(context, direction * Math.max(1, context.view.height - 3)),
    },
    {
      keys: ['home'],
      opposite: ['end'],
      help: KEY_HELP.scrollEnds,
      run: (context, direction) => by(context, -direction * Number.MAX_SAFE_INTEGER),
    },
  ];
}
