/** The search while it is typed: a field under the review, which goes to the first match with every key. */
import { Box } from 'ink';
import type { ReactElement } from 'react';
import { Room } from '../../components/room.tsx';
import { Text } from '../../components/text.tsx';
import { TextField } from '../../components/text-field.tsx';
import { editField } from '../../fields/edit.ts';
import { newField, type TextInput } from '../../fields/field.ts';
import { scrolledToCaret } from '../../fields/scroll.ts';
import type { Size } from '../../geometry.ts';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { backKey, screenKeys } from '../../keys/binding.ts';
import type { ScreenContext, ScreenKind, ScreenProps } from '../../screen.ts';
import { DIALOG } from '../wording.ts';
import { Review } from './review.tsx';
import { loadReview, type ReviewState } from './state.ts';
import { visible } from './text.ts';
import { HELP, HINTS, REVIEW } from './wording.ts';

interface SearchState {
  field: TextInput;
  /** A copy of the review's state, which replaces it only on Enter. */
  review: ReviewState;
  opener: ScreenContext<ReviewState>;
}

const PROMPT = ' / ';
const fieldSize = ({ width }: Size): Size => ({ width: width - PROMPT.length - 1, height: 1 });

export function openSearch(opener: ScreenContext<ReviewState>): void {
  opener.app.push(SEARCH_SCREEN, { field: newField(), review: { ...opener.state, query: '' }, opener });
}

function Search({ state }: ScreenProps<SearchState>): ReactElement {
  const room = useRoom();
  const { translate } = useLook();
  return (
    <>
      <Room width={room.width} height={room.height - 1}>
        <Review state={state.review} />
      </Room>
      <Box flexShrink={0}>
        <Text tone="accent" bold>
          {PROMPT}
        </Text>
        <TextField field={state.field} placeholder={translate(REVIEW.searchFor)} bar={false} {...fieldSize(room)} />
      </Box>
    </>
  );
}

const SEARCH_SCREEN: ScreenKind<SearchState> = {
  modal: true,
  load: (state, queries, view) => ({
    ...state,
    field: scrolledToCaret(state.field, fieldSize(view)),
    review: loadReview(state.review, queries, { ...view, height: view.height - 1 }),
  }),
  View: Search,
  onInput(input, { state, set }) {
    const field = editField(state.field, input);
    if (!field) return false;
    const { cursor, scroll } = state.opener.state;
    set({ field, review: { ...state.review, query: visible(field.value), cursor, scroll, seeking: true } });
    return true;
  },
};

export const SEARCH_KEYS = screenKeys(SEARCH_SCREEN, REVIEW.searching, [
  {
    keys: ['enter'],
    help: HELP.keepSearch,
    hint: HINTS.find,
    essential: true,
    run({ app, state }) {
      state.opener.set(state.review);
      app.pop();
    },
  },
  { ...backKey('escape'), help: HELP.dropSearch, hint: DIALOG.cancel },
]);
