/** The filter while it is typed: a field above the board, which narrows with every key. */

import { Box } from 'ink';
import type { ReactElement } from 'react';
import { isFiltering } from '../../core/index.ts';
import type { App } from '../app.ts';
import { Room } from '../components/room.tsx';
import { Text } from '../components/text.tsx';
import { TextField } from '../components/text-field.tsx';
import { editField } from '../fields/edit.ts';
import { newField, type TextInput } from '../fields/field.ts';
import { scrolledToCaret } from '../fields/scroll.ts';
import type { Size } from '../geometry.ts';
import { useView } from '../hooks/use-view.ts';
import { screenKeys } from '../keys/binding.ts';
import { KEY_HELP } from '../keys/wording.ts';
import { isClick, wheelDirection } from '../mouse/gestures.ts';
import type { ScreenContext, ScreenKind, ScreenProps, ViewContext } from '../screen.ts';
import { Board } from './board/board.tsx';
import { step } from './board/keys.ts';
import { BOARD_SCREEN } from './board/screen.ts';
import { boardOf } from './board/selection.ts';
import type { BoardState } from './board/state.ts';
import { FILTER } from './wording.ts';

interface FilterState {
  field: TextInput;
  /** The board's state. It is handed back to the board when the filter closes. */
  board: BoardState;
}

const PROMPT = ' / ';
const fieldSize = ({ width }: Size): Size => ({ width: width - PROMPT.length - 1, height: 1 });
const aboveField = (context: ViewContext): ViewContext => ({ ...context, height: context.height - 1 });

export function openFilter(app: App): void {
  const board = boardOf(app);
  app.update({ stack: [board] });
  app.push(FILTER_SCREEN, { field: newField(app.state.filter), board: board.state });
}

/** Closes the field, and leaves the board narrowed. */
function keep({ app, state }: ScreenContext<FilterState>): void {
  boardOf(app).state = state.board;
  app.pop();
}

function clear(context: ScreenContext<FilterState>): void {
  context.app.update({ filter: undefined });
  keep(context);
}

function Filter({ state: { field, board }, set, redraw }: ScreenProps<FilterState>): ReactElement {
  const view = useView();
  const { height } = aboveField(view);
  return (
    <>
      <Box height={height} flexDirection="column" flexShrink={0} overflowY="hidden">
        <Room height={height}>
          <Board state={board} redraw={redraw} set={(changes) => set({ board: { ...board, ...changes } })} />
        </Room>
      </Box>
      <Box flexShrink={0}>
        <Text tone="accent" bold>
          {PROMPT}
        </Text>
        <TextField field={field} {...fieldSize(view)} placeholder={view.translate(FILTER.placeholder)} bar={false} />
      </Box>
    </>
  );
}

const FILTER_SCREEN: ScreenKind<FilterState> = {
  modal: true,
  load: ({ field, board }, queries, context) => ({
    field: scrolledToCaret(field, fieldSize(context)),
    board: BOARD_SCREEN.load?.(board, queries, aboveField(context)) ?? board,
  }),
  View: Filter,
  onInput(input, { app, state, set }) {
    const field = editField(state.field, input);
    if (!field) return false;
    set({ field });
    app.update({ filter: isFiltering(field.value) ? field.value.trim() : undefined });
    return true;
  },
  onMouse(input, target, context) {
    if (wheelDirection(input)) context.app.press(input.button);
    else if (isClick(input) && target) {
      keep(context);
      context.app.top.kind.onMouse?.(input, target, context.app.context());
    }
  },
};

export const FILTER_KEYS = screenKeys(FILTER_SCREEN, FILTER.title, [
  {
    keys: ['down'],
    opposite: ['up'],
    help: KEY_HELP.step,
    run(context, direction) {
      let { board } = context.state;
      const set = (changes: Partial<BoardState>): void => {
        board = { ...board, ...changes };
      };
      step({ ...context, state: board, set, view: aboveField(context.view) }, direction);
      context.set({ board });
    },
  },
  { keys: ['enter'], help: FILTER.keep, hint: FILTER.keepHint, essential: true, run: keep },
  { keys: ['escape'], help: FILTER.clear, hint: FILTER.clearHint, essential: true, run: clear },
]);
