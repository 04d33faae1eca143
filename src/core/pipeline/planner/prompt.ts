/** A planner's brief, and what it is told when its plan comes back. */

import type { Language, Phrase } from '../../base/text/phrase.ts';
import { plainLine, plainText } from '../../base/text/plain.ts';
import { fenced } from '../agents/prompt.ts';
import { BRIEF } from './wording.ts';

/** In characters: about 25,000 tokens, which leaves a model room to read the code too. */
const MOST_QUOTED = 100_000;

export interface PlanRequest {
  goal: string | undefined;
  document: { name: string; lines: string[] } | undefined;
}

export interface PlannersFiles {
  plan: string;
  /** The copy of the document. */
  document: string;
}

/** Why the planner is started again. */
export type Feedback = { faults: Phrase[] } | { change: string };

function documentPart({ name, lines }: NonNullable<PlanRequest['document']>, file: string, language: Language): string {
  const width = String(lines.length).length;
  let room = MOST_QUOTED;
  const shown = lines
    .map((line, index) => `${String(index + 1).padStart(width)} | ${line}`.trimEnd())
    .filter((line) => {
      room -= line.length;
      return room >= 0;
    });
  const parts = [
    BRIEF.document(plainLine(name), lines.length, file)[language],
    fenced(shown.join('\n')),
    shown.length < lines.length && BRIEF.readTheRest(shown.length + 1)[language],
  ];
  return parts.filter(Boolean).join('\n\n');
}

/** It follows the brief, or stands alone in a conversation that has had the brief. */
export function feedbackPrompt(feedback: Feedback, { plan }: PlannersFiles, language: Language): string {
  const parts =
    'faults' in feedback
      ? [BRIEF.faults(plan)[language], feedback.faults.map((fault) => `- ${fault[language]}`).join('\n')]
      : [BRIEF.change(plan)[language], fenced(plainText(feedback.change))];
  return `${parts.join('\n\n')}\n`;
}

export function planPromptFor({ goal, document }: PlanRequest, files: PlannersFiles, language: Language): string {
  const parts = [
    BRIEF.opening(files.plan)[language],
    goal && `${(document ? BRIEF.instructions : BRIEF.goal)[language]}\n\n${fenced(plainText(goal))}`,
    document && documentPart(document, files.document, language),
    BRIEF.method[language],
    document && BRIEF.fromDocument[language],
    BRIEF.form(document !== undefined)[language],
    BRIEF.ending(files.plan)[language],
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
