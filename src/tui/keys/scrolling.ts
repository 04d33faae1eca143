import type { ScreenContext } from '../screen.ts';
import type { Binding } from './binding.ts';
import { KEY_HELP, KEY_HINTS } from './wording.ts';

type Scrolling = ScreenContext<{ scroll: number }>;

export const scrollBy = ({ state, set }: Scrolling, lines: number): void => set({ scroll: state.scroll + lines });

/** For any screen that scrolls by lines. Its `ScrollArea`, or its `load`, keeps `scroll` in range. */
export const SCROLL_KEYS: Binding<Scrolling>[] = [
  { keys: ['down', 'j'], opposite: ['up', 'k'], help: KEY_HELP.scroll, hint: KEY_HINTS.scroll, run: scrollBy },
  {
    keys: ['pagedown', 'space'],
    opposite: ['pageup'],
    help: KEY_HELP.page,
    run: (context, direction) => scrollBy(context, direction * Math.max(1, context.view.height - 3)),
  },
  {
    keys: ['home'],
    opposite: ['end'],
    help: KEY_HELP.scrollEnds,
    run({ app, set }, direction) {
      set({ scroll: -direction * Number.MAX_SAFE_INTEGER });
      // Only the layout knows where the ends are, and the next key of a burst must start from there.
      app.refresh();
      app.renderNow();
    },
  },
];
