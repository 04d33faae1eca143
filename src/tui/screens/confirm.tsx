/** A yes-or-no dialog. Each answer remembers its task, so a change to the board cannot aim it at another. */
import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../core/index.ts';
import type { App } from '../app.ts';
import { Dialog, dialogRoom } from '../components/dialog.tsx';
import { KeyHints } from '../components/key-hint.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { ScrollArea } from '../components/scroll-area.tsx';
import { type Subject, SubjectLine } from '../components/subject-line.tsx';
import { useLook } from '../hooks/use-look.ts';
import { useRoom } from '../hooks/use-room.ts';
import { screenKeys } from '../keys/binding.ts';
import type { Hint } from '../keys/hints.ts';
import { scrollBy } from '../keys/scrolling.ts';
import type { ScreenKind, ScreenProps } from '../screen.ts';
import { safeLine } from '../text/safe-text.ts';
import { DIALOG } from './wording.ts';

export interface Answer {
  label: Phrase;
  run(): void | Promise<void>;
}

export interface Question {
  title: Phrase;
  subject?: Subject | undefined;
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
/** With fewer lines than this, none is left blank. */
const ROOMY_HEIGHT = 12;

export function openConfirm(app: App, question: Question): void {
  app.push(CONFIRM_SCREEN, { ...question, scroll: 0 });
}

function Confirm({ state, set }: ScreenProps<ConfirmState>): ReactElement {
  const { translate } = useLook();
  const { width, height } = dialogRoom(useRoom(), WIDEST);
  const { title, subject, warning, paragraphs, yes, edit, no = DIALOG.cancel } = state;
  const gap = height >= ROOMY_HEIGHT ? 1 : 0;
  const answers: Hint[] = [
    { key: 'y', label: yes.label },
    ...(edit ? [{ key: 'e', label: edit.label }] : []),
    { key: 'escape', label: no },
  ];
  return (
    <Dialog title={translate(title)} widest={WIDEST}>
      <ScrollArea scroll={state.scroll} onClamp={(scroll) => set({ scroll })} marginBottom={gap}>
        <Box flexDirection="column" rowGap={gap}>
          {subject && <SubjectLine task={subject} />}
          {warning && (
            <Paragraph tone="warning" width={width - 1}>
              {safeLine(translate(warning))}
            </Paragraph>
          )}
          {paragraphs.length > 0 && (
            <Paragraph width={width - 1}>{paragraphs.map((words) => safeLine(translate(words))).join('\n')}</Paragraph>
          )}
        </Box>
      </ScrollArea>
      <KeyHints hints={answers} strong />
    </Dialog>
  );
}

const CONFIRM_SCREEN: ScreenKind<ConfirmState> = { overlay: true, modal: true, View: Confirm };

function runAnswer(app: App, answer: Answer | undefined): void | Promise<void> {
  if (!answer) return;
  app.pop();
  return answer.run();
}

export const CONFIRM_KEYS = screenKeys(CONFIRM_SCREEN, DIALOG.keys, [
  // Enter does not confirm: saving a form can open this dialog, and a double press would answer it unread.
  { keys: ['y', 'Y'], help: DIALOG.confirm, run: ({ app, state }) => runAnswer(app, state.yes) },
  { keys: ['e'], help: DIALOG.confirm, run: ({ app, state }) => runAnswer(app, state.edit) },
  { keys: ['escape', 'n', 'N', 'q'], help: DIALOG.cancel, run: ({ app }) => app.pop() },
  { keys: ['down', 'j'], opposite: ['up', 'k'], help: DIALOG.choose, run: scrollBy },
]);
