/** The caller's brief as text, for `t2a brief` and for hooks. */
import {
  type CallerBrief,
  type ClaimedTask,
  type Fits,
  type Hint,
  type Language,
  type Phrase,
  plainJson,
  plainText,
  type ShowStep,
  showHint,
} from '../../core/index.ts';
import * as say from './wording.ts';

/** A brief may take 2,000 bytes, of which the rest is left for the JSON envelope or the hint's label. */
const MOST_BYTES = 1880;

export function messageLines({ messages }: CallerBrief, language: Language): string[] {
  // Later lines are indented, so that none can pass for t2a's own words.
  return messages.map((one) => plainText(say.message(one)[language]).replaceAll('\n', '\n  '));
}

const taskLines = (task: ClaimedTask): Phrase[] => [
  say.heldTask(task),
  ...(task.ancestors.length ? [say.partOf(task)] : []),
];

export function briefLines(brief: CallerBrief, language: Language): string {
  const { caller, tasks, held } = brief;
  const holdings = [
    ...(held === 0 ? [say.holdsNothing(caller)] : [say.holds(caller), ...tasks.flatMap(taskLines)]),
    ...(held > tasks.length ? [say.andMore(held - tasks.length)] : []),
  ];
  return [...holdings.map((line) => line[language]), ...messageLines(brief, language)].join('\n');
}

export function nextStep({ tasks: [task], unread: [unread] }: CallerBrief): Hint {
  if (unread !== undefined) return say.readMessages(unread);
  return task ? say.carryOn(task) : say.GET_WORK;
}

/** Whether a brief is short enough, both as text and as JSON. */
export const fitsBrief =
  (language: Language, showStep: ShowStep): Fits =>
  (brief) => {
    const next = showHint(nextStep(brief), language, showStep);
    const forms = [briefLines(brief, language), brief].map((form) => plainJson([form, next]));
    return forms.every((form) => Buffer.byteLength(form) <= MOST_BYTES);
  };
