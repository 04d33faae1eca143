/** Writing, editing and removing a comment. Each change is saved at once, so no way out of the board loses one. */
import { type LineComment, type Phrase, placeOfComment, saveComments, unsentComments } from '../../../core/index.ts';
import type { ScreenContext } from '../../screen.ts';
import { openConfirm } from '../confirm.tsx';
import { openPrompt } from '../prompt.tsx';
import { placeOf } from './rows.ts';
import type { ReviewState } from './state.ts';
import { COMMENT } from './wording.ts';

type Context = ScreenContext<ReviewState>;

const samePlace = (a: LineComment, b: LineComment): boolean =>
  JSON.stringify([a.path, a.line]) === JSON.stringify([b.path, b.line]);

/** The comment at the cursor, or an empty one for its line or file. */
export function commentAtCursor({ rows, cursor, comments }: ReviewState): LineComment | undefined {
  const row = rows[cursor];
  if (row?.kind === 'comment') return row.comment;
  const file = row?.kind === 'entry' ? row.opens : row?.file;
  if (!file) return undefined;
  const empty = { path: file.path, ...(row?.kind === 'line' && { line: placeOf(row.line) }), text: '' };
  return comments.find((comment) => samePlace(comment, empty)) ?? empty;
}

function save({ app, state, set }: Context, comment: LineComment): Phrase {
  // The comments are read again, because another open board may have added some.
  const others = unsentComments(app.session, state.card).filter((other) => !samePlace(other, comment));
  const comments = comment.text ? [...others, comment] : others;
  saveComments(app.session, state.card, comments);
  set({ comments });
  return comment.text ? COMMENT.kept : COMMENT.removed;
}

export function editComment(context: Context): void {
  const comment = commentAtCursor(context.state);
  if (!comment) return;
  openPrompt<Phrase>(context.app, {
    title: COMMENT.title,
    quote: `${placeOfComment(comment)}  ${comment.line?.text.trim() ?? ''}`,
    initial: comment.text,
    placeholder: comment.text ? COMMENT.emptyRemoves : COMMENT.placeholder,
    ...(!comment.text && { required: COMMENT.required }),
    action: (text) => ({ run: () => save(context, { ...comment, text }), notice: (said) => said }),
  });
}

export function removeComment(context: Context): void {
  const { app, state } = context;
  const comment = commentAtCursor(state);
  if (!comment) return;
  const run = (): void => app.notify(save(context, { ...comment, text: '' }));
  openConfirm(app, {
    title: COMMENT.removeTitle,
    paragraphs: [COMMENT.quoted(comment.text)],
    yes: { label: COMMENT.remove, run },
  });
}
