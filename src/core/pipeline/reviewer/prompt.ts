/** A reviewer's brief, as Markdown. All that the author or the board supplied is quoted. */

import type { Brief } from '../../base/model.ts';
import type { Language, Phrase } from '../../base/text/phrase.ts';
import { plainText } from '../../base/text/plain.ts';
import { instructionsIn } from '../../board/history/instructions.ts';
import { isMessage } from '../../board/history/messages.ts';
import { logText } from '../../board/history/wording.ts';
import { LEFT_OUT, leftOutOf } from '../../board/queries/brief/wording.ts';
import type { ReviewOrder } from '../../board/review/agent-review.ts';
import { CUT_MARK } from '../../git/patches.ts';
import { fenced } from '../agents/prompt.ts';
import { PROMPT } from '../agents/wording.ts';
import { REVIEW_PROMPT as SAY } from './wording.ts';

export interface ShownPatch {
  text: string;
  from: string;
  to: string;
  /** It has only what changed since the first review. */
  isSince: boolean;
}

interface Reading {
  brief: Brief;
  order: ReviewOrder;
  patch: ShownPatch;
  check: string | undefined;
  warning: Phrase | undefined;
}

export function reviewPromptFor({ brief, order, patch, check, warning }: Reading, language: Language): string {
  const { id, tracks } = brief;
  const { earlier } = order;
  const section = (heading: Phrase, ...lines: string[]): string => {
    const text = plainText(lines.filter(Boolean).join('\n')).trimEnd();
    return text && `## ${heading[language]}\n\n${fenced(text)}`;
  };
  const { sentBack, answered } = instructionsIn(tracks);
  const told = [...answered, ...tracks.filter(isMessage)].map((line) => `[${line.actor}] ${logText(line)[language]}`);
  const doubts = brief.doubts.map(({ kind, message, files }) => [`${kind}: ${message}`, ...files].join('\n  '));
  const isCut = patch.text.trimEnd().split('\n').at(-1)?.startsWith(CUT_MARK);
  const parts = [
    SAY.opening(id)[language],
    section(PROMPT.title, brief.title),
    section(SAY.content, brief.content),
    ...brief.ancestors.map((one) => section(SAY.ancestor(one.id), one.title, one.content)),
    section(SAY.told, ...told, earlier ? '' : sentBack),
    section(SAY.findings, earlier?.findings ?? ''),
    section(SAY.result, brief.result),
    section(SAY.doubts, ...doubts),
    order.passedCheck ? section(SAY.passedCheck, order.passedCheck) : section(SAY.check, check ?? ''),
    section(LEFT_OUT, ...leftOutOf(brief).map((line) => line[language])),
    section(PROMPT.warnings, warning?.[language] ?? ''),
    section(patch.isSince ? SAY.patchSince : SAY.patch, patch.text) ||
      (patch.isSince ? SAY.nothingSince : SAY.nothing)[language],
    isCut && SAY.cut(`git diff ${patch.from} ${patch.to}`)[language],
    (earlier ? SAY.secondLook : SAY.firstLook)[language],
    SAY.answer(id)[language],
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
