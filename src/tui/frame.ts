/** From the app's state to exactly one terminal's worth of text. */
import type { App } from './app.ts';
import { centre, clip, fitHeight, type Line, text } from './draw/line.ts';
import { paint } from './draw/paint.ts';
import { overlay, type Picture, type Point, type Size, shifted } from './draw/picture.ts';
import { activeGroups } from './keys/binding.ts';
import { hintsOf } from './keys/hints.ts';
import type { RenderContext, State } from './state.ts';
import { colourDepth } from './theme.ts';
import { footerLines, headerLines } from './views/chrome.ts';
import { TOO_SMALL } from './views/wording.ts';

const SMALLEST: Size = { width: 30, height: 10 };

/** A frame as the terminal gets it. */
export interface Printed {
  rows: readonly string[];
  cursor?: Point | undefined;
  /** Whether the terminal should report the mouse. */
  mouse: boolean;
}

export function isTooSmall({ size, still }: State): boolean {
  return !still && (size.width < SMALLEST.width || size.height < SMALLEST.height);
}

export function composeFrame(app: App): Picture {
  const { size } = app.state;
  const { lines, cursor } = isTooSmall(app.state) ? tooSmall(size, app.context().view) : screens(app);
  return { lines: fitHeight(lines, size.height).map((line) => clip(line, size.width)), cursor };
}

function screens(app: App): Picture {
  const context = app.context();
  const { view } = context;
  const body = app.visible
    .map((screen) => screen.kind.view(screen.state, app.context(screen).view))
    .reduce((below, top) => overlay(below, top, view));
  const header = headerLines(view);
  const footer = footerLines(hintsOf(activeGroups(app.keymap, app.top), context), view);
  // A frame for a pipe is only as long as it needs to be.
  const height = app.state.still ? Math.min(view.height, body.lines.length) : view.height;
  return {
    lines: [...header, ...fitHeight(body.lines, height), ...footer],
    cursor: shifted(body.cursor, 0, header.length),
  };
}

function tooSmall({ width, height }: Size, { translate }: RenderContext): Picture {
  const message: Line[] = [
    [text(translate(TOO_SMALL.title), { role: 'warning', bold: true })],
    [text(translate(TOO_SMALL.needs(SMALLEST.width, SMALLEST.height)))],
    [text(translate(TOO_SMALL.quit), 'muted')],
  ];
  const above = fitHeight([], Math.floor((height - message.length) / 2));
  return { lines: [...above, ...message.map((line) => centre(line, width))] };
}

export function print({ frame, state, env }: App): Printed {
  const { settings } = state;
  const theme = { shade: settings.theme === 'auto' ? state.shade : settings.theme, depth: colourDepth(env) };
  return {
    rows: frame.lines.map((line) => paint(line, theme)),
    cursor: frame.cursor,
    mouse: settings.mouse,
  };
}
