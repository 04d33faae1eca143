import type { Phrase } from '../../../core/index.ts';
import { cells, fit, gap, join, type Line, styled, text, widthOf } from '../../draw/line.ts';
import { box, type Picture, type Size, shifted, stacked } from '../../draw/picture.ts';
import { barred, fieldView } from '../../fields/view.ts';
import type { ViewContext } from '../../screen.ts';
import { safeLine } from '../../text/safe-text.ts';
import { dialogHeight, dialogWidth, problemLines } from '../../views/dialog.ts';
import { type FormState, inputOf, ROWS, type RowName, rowsOf } from './state.ts';
import { FORM } from './wording.ts';

interface Layout {
  width: number;
  /** The width of the column of names; 0 where each stands above its field instead. */
  nameWidth: number;
  spaced: boolean;
  problem: Line[];
  sizeOf(name: RowName): Size;
}

const WIDEST = 72;
const NAMES_BESIDE_FROM = 50;
const MOST_CONTENT_ROWS = 10;

export function layOut(state: FormState, context: ViewContext): Layout {
  const width = dialogWidth(context, WIDEST);
  const names = rowsOf(state);
  const problem = problemLines(state.problem, width, context);
  const spare = dialogHeight(context) - problem.length - names.length;
  const above = width < NAMES_BESIDE_FROM && spare >= names.length;
  const spaced = !above && spare >= names.length + 3;
  const nameWidth = above ? 0 : Math.max(...names.map((name) => cells(context.translate(ROWS[name].label)))) + 1;
  const rows = Math.max(1, Math.min(MOST_CONTENT_ROWS, 1 + spare - (above || spaced ? names.length : 0)));
  const sizeOf = (name: RowName): Size => ({
    width: width - nameWidth - 2,
    height: ROWS[name].kind === 'text' ? rows : 1,
  });
  return { width, nameWidth, spaced, problem, sizeOf };
}

/** Every option where they fit, and otherwise only the chosen one. */
function options(all: readonly Phrase[], chosen: Phrase, width: number, { translate, symbols }: ViewContext): Picture {
  const option = (name: Phrase): Line =>
    name === chosen
      ? [text(`${symbols.live} `, 'accent'), text(translate(name), { bold: true })]
      : [text(`${symbols.pending} ${translate(name)}`, 'muted')];
  const line = join(all.map(option), gap(2));
  return { lines: [widthOf(line) <= width ? line : option(chosen)] };
}

function control(state: FormState, name: RowName, size: Size, context: ViewContext): Picture {
  const { choices, placeholder } = ROWS[name];
  const input = inputOf(state, name);
  const chosen = choices?.[input.value];
  if (choices && chosen) return options(Object.values(choices), chosen, size.width, context);
  // A field that is not being edited is shown from its start.
  const shown = name === state.focus ? input : { ...input, caret: 0, scroll: 0 };
  return fieldView(shown, size, placeholder ? context.translate(placeholder) : '');
}

export function formView(state: FormState, context: ViewContext): Picture {
  const { width, nameWidth, spaced, problem, sizeOf } = layOut(state, context);
  const names = rowsOf(state);
  const parts = names.map((name, index): Picture => {
    const focused = name === state.focus;
    const label = [text(context.translate(ROWS[name].label), focused ? { role: 'accent', bold: true } : 'muted')];
    const field = barred(control(state, name, sizeOf(name), context), focused, context);
    const beside = field.lines.map((line, y) => [...fit(y ? [] : label, nameWidth), ...line]);
    const { lines, cursor } = nameWidth
      ? { lines: beside, cursor: shifted(field.cursor, nameWidth, 0) }
      : stacked([{ lines: [label] }, field]);
    const tappable = lines.map((line) => styled(line, { target: { kind: 'row', index } }));
    return { lines: spaced && index < names.length - 1 ? [...tappable, []] : tappable, cursor };
  });
  // When the screen is too short for every field, the one being edited stays in view.
  const { lines, cursor } = stacked(parts);
  const room = dialogHeight(context) - problem.length;
  const top = lines.length > room ? Math.max(0, names.indexOf(state.focus) + 1 - room) : 0;
  const content = { lines: [...lines.slice(top, top + room), ...problem], cursor: shifted(cursor, 0, -top) };
  const title = state.base ? FORM.edit(state.base.id) : FORM.add(safeLine(state.project ?? ''));
  return box(context.translate(title), content, width, context.symbols);
}
