/** What the mouse does on every screen. The rest is the top screen's business. */
import type { App } from '../app.ts';
import type { MouseInput } from '../input/decode.ts';
import { openTask } from '../screens/task/screen.tsx';
import { isClick, wheelDirection } from './gestures.ts';
import type { MouseTarget } from './target.ts';

/** Returns the key that the input stands for, if it does. */
export function routeMouse(app: App, input: MouseInput): string | undefined {
  // Reports may still be on their way after the mouse has been turned off.
  if (!app.state.settings.mouse) return undefined;
  const { kind } = app.top;
  const target = app.terminal.targetAt(input);
  const direction = wheelDirection(input);
  if (isClick(input)) app.update({ notice: undefined });
  if (isClick(input) && target?.kind === 'key') return selectTaskOfHint(app, target) ? target.key : undefined;
  if (isClick(input) && target?.kind === 'link' && !kind.modal) openTask(app, target.id);
  else if (kind.onMouse) kind.onMouse(input, target, app.context());
  else if (isClick(input)) kind.onClick?.(target, app.context());
  else if (direction) app.press(direction > 0 ? 'down' : 'up');
  return undefined;
}

/** Several rows can be open, and an action listed under one must never reach another. */
function selectTaskOfHint(app: App, { task }: Extract<MouseTarget, { kind: 'key' }>): boolean {
  if (!task || app.context().task?.id === task.id) return true;
  app.top.kind.selectTask?.(task, app.context());
  app.loadOrThrow();
  return app.context().task?.id === task.id;
}
