/** A yes-or-no dialog. Each answer remembers its task, so a change to the board cannot aim it at another. */
import type { Phrase } from '../../core/index.ts';
import type { App } from '../app.ts';
import { gap, type Line, text } from '../draw/line.ts';
import { box, clampScroll, scrolled } from '../draw/picture.ts';
import { safeLine } from '../draw/safe-text.ts';
import { flow, wrap } from '../draw/wrap.ts';
import { screenKeys } from '../keys/binding.ts';
import { keyLabel } from '../keys/hints.ts';
import { scrollBy } from '../keys/scrolling.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';
import { dialogHeight, dialogWidth, type Subject, subjectLines } from '../views/dialog.ts';
import { DIALOG } from './wording.ts';

export interface Answer {
  label: Phrase;
  run(): void | Promise<void>;
}

export interface Question {
  title: Phrase;
  subject?: Subject;
  warning?: Phrase | undefined;
  paragraphs: readonly Phrase[];
  yes: Answer;
  /** A second way forward, on `e`. */
  edit?: Answer;
  /** What declining means, where "cancel" would not say it. */
  no?: Phrase;
}

interface ConfirmState extends Question {
  scroll: number;
}

const WIDEST = 52;

export function openConfirm(app: App, question: Question): void {
  app.push(CONFIRM_SCREEN, { ...question, scroll: 0 });
}

function layOut(state: ConfirmState, context: ViewContext): { body: Line[]; height: number; answers: Line[] } {
  const width = dialogWidth(context, WIDEST);
  const answer = (key: string, label: Phrase | undefined): Line => {
    const target = { kind: 'key', key } as const;
    const cap = text(keyLabel(key, context), { role: 'accent', bold: true, target });
    return label ? [cap, text(` ${context.translate(label)}`, { target })] : [];
  };
  const all = [
    answer('y', state.yes.label),
    answer('e', state.edit?.label),
    answer('escape', state.no ?? DIALOG.cancel),
  ];
  const answers = flow(all, gap(3), width);
  const paragraph = (words: Phrase, role?: 'warning'): Line[] =>
    wrap([text(safeLine(context.translate(words)), role)], width - 1);
  const blocks = [
    ...(state.subject ? [subjectLines(state.subject, width, context)] : []),
    ...(state.warning ? [paragraph(state.warning, 'warning')] : []),
    state.paragraphs.flatMap((words) => paragraph(words)),
  ];
  const height = Math.max(1, dialogHeight(context) - answers.length);
  const spaced = blocks.flatMap((lines) => [...lines, []]);
  return { body: spaced.length <= height ? spaced : blocks.flat(), height, answers };
}

const CONFIRM_SCREEN: ScreenKind<ConfirmState> = {
  overlay: true,
  modal: true,
  load(state, _queries, context) {
    const { body, height } = layOut(state, context);
    return { ...state, scroll: clampScroll(state.scroll, body.length, height) };
  },
  view(state, context) {
    const width = dialogWidth(context, WIDEST);
    const { body, height, answers } = layOut(state, context);
    const lines = [...scrolled(body, state.scroll, { width, height }, context.symbols), ...answers];
    return box(context.translate(state.title), { lines }, width, context.symbols);
  },
};

function give(app: App, answer: Answer | undefined): void | Promise<void> {
  if (!answer) return;
  app.pop();
  return answer.run();
}

export const CONFIRM_KEYS = screenKeys(CONFIRM_SCREEN, DIALOG.keys, [
  // Enter does not confirm: saving a form can open this dialog, and a double press would answer it unread.
  { keys: ['y', 'Y'], help: DIALOG.confirm, run: ({ app, state }) => give(app, state.yes) },
  { keys: ['e'], help: DIALOG.confirm, run: ({ app, state }) => give(app, state.edit) },
  { keys: ['escape', 'n', 'N', 'q'], help: DIALOG.cancel, run: ({ app }) => app.pop() },
  { keys: ['down', 'j'], opposite: ['up', 'k'], help: DIALOG.choose, run: scrollBy },
]);
