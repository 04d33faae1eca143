/** What the mouse does on every screen. Any other mouse input is passed to the top screen. */
import type { App } from '../app.ts';
import type { MouseInput } from '../input/decode.ts';
import { openTask } from '../screens/task/screen.tsx';
import { isClick, wheelDirection } from './gestures.ts';
import type { MouseTarget } from './target.ts';

/** Handles a mouse report. For a click on a key hint, returns the key that the caller should press. */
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

/**
 * Selects the task that a clicked hint is listed under, and returns whether that worked. Several rows can be open at
 * once, and an action listed under one task must never change another.
 */
function selectTaskOfHint(app: App, { task }: Extract<MouseTarget, { kind: 'key' }>): boolean {
  if (!task || app.context().task?.id === task.id) return true;
  app.top.kind.selectTask?.(task, app.context());
  app.loadOrThrow();
  return app.context().task?.id === task.id;
}
