import type { TaskContext } from '../keys/binding.ts';
import { tellTmux } from '../tmux.ts';
import { COPY } from './wording.ts';

/** A terminal never says whether it has copied. By default tmux ignores the request, so it is told by a command. */
export async function copyId({ app, task: { id } }: TaskContext): Promise<void> {
  const text = String(id);
  if (!app.env.TMUX) {
    app.terminal.copy(text);
    return app.notify(COPY.asked(id), 'accent');
  }
  // `-w` passes it on to the terminal's clipboard. Before version 3.2, tmux refuses that flag.
  const copied =
    (await tellTmux(app.env, ['set-buffer', '-w', text])) || (await tellTmux(app.env, ['set-buffer', text]));
  if (copied) app.notify(COPY.inTmux(id));
  else app.notify(COPY.noTmux, 'warning');
}
