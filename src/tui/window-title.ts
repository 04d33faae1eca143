import { plainLine } from '../core/index.ts';
import type { App } from './app.ts';

const setTitle = (title: string): string => `\x1b]2;${title}\x07`;
const SAVE_TITLE = '\x1b[22;2t';
/** A terminal that cannot save titles is left with a blank one, and then shows its default. */
const RESTORE_TITLE = `${setTitle('')}\x1b[23;2t`;

/** The count comes first, because a tab shows only the start. */
function titleOf({ state: { overview } }: App): string {
  const count = overview?.needYou ? `(${overview.needYou}) ` : '';
  return `${count}t2a ${plainLine(overview?.projectName ?? '', 60)}`.trimEnd();
}

/**
 * Keeps the number of tasks that need a person in the window's title. Returns a function that restores the old title.
 */
export function keepTitle(app: App, write: (sequence: string) => void): () => void {
  let shown = titleOf(app);
  write(SAVE_TITLE + setTitle(shown));
  const unsubscribe = app.subscribe(() => {
    const title = titleOf(app);
    if (title !== shown) write(setTitle(title));
    shown = title;
  });
  return () => {
    unsubscribe();
    write(RESTORE_TITLE);
  };
}
