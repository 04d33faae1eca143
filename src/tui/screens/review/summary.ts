/** The top of a review: the result, the checklist, the check, and whatever stands in the way of approving. */
import {
  type Card,
  type Changes,
  type CheckOutcome,
  checklistOf,
  fileList,
  type LineComment,
  type MergeOutlook,
  type Phrase,
  resultStands,
} from '../../../core/index.ts';
import type { RenderContext } from '../../state.ts';
import type { Role } from '../../theme.ts';
import { DETAIL } from '../task/wording.ts';
import { blankRow, commentRows, oneRow, proseRows, type Row } from './rows.ts';
import { visible } from './text.ts';
import { ABOUT_DIFF, SECTIONS } from './wording.ts';

export interface Summarised {
  card: Card;
  check: CheckOutcome;
  changes: Changes | undefined;
  merge: MergeOutlook | undefined;
  comments: readonly LineComment[];
  /** Whether the files are listed here, for want of room beside. */
  listsFiles: boolean;
  /** Whether only the changes since last time were asked for. */
  since: boolean;
}

function whyNoFiles(changes: Changes | undefined): Phrase {
  if (!changes) return ABOUT_DIFF.reading;
  if (changes.source === 'none') return ABOUT_DIFF.noBranch;
  return changes.since ? ABOUT_DIFF.noneSince : ABOUT_DIFF.none;
}

export function summaryRows(shown: Summarised, width: number, { translate, symbols }: RenderContext): Row[] {
  const { card, check, changes, merge, comments } = shown;
  const result = card.result.trim();
  const files = changes?.files ?? [];
  const text = (content: string, role?: Role): Row[] => (content ? proseRows(content, width, role) : []);
  const say = (phrase: Phrase | false | undefined, role: Role): Row[] => (phrase ? text(translate(phrase), role) : []);
  const sections: [Phrase, Row[]][] = [
    [
      result && !resultStands(card) ? DETAIL.oldResult : SECTIONS.result,
      result ? text(result) : say(SECTIONS.noResult, 'muted'),
    ],
    [
      SECTIONS.checklist,
      checklistOf(card.content).flatMap((item) =>
        item.checked ? text(`${symbols.tick} ${item.text}`) : text(`${symbols.pending} ${item.text}`, 'warning'),
      ),
    ],
    [
      SECTIONS.check,
      check.output ? [...text(check.line ? `$ ${check.line}` : '', 'muted'), ...text(check.output, 'danger')] : [],
    ],
    [
      SECTIONS.merge,
      [
        ...say(merge?.state === 'conflict' && SECTIONS.conflictsIn(fileList(merge.files, 50)), 'danger'),
        ...say(merge?.state === 'unknown' && SECTIONS.cannotTell(merge.why), 'warning'),
      ],
    ],
    [
      SECTIONS.otherComments,
      comments
        .filter((comment) => changes && !files.some(({ path }) => path === comment.path))
        .flatMap((comment) => commentRows(comment, width)),
    ],
    [
      SECTIONS.changes,
      [
        ...say(changes?.branchMoved && ABOUT_DIFF.branchMoved, 'warning'),
        ...say(shown.since && changes?.since === false && ABOUT_DIFF.earlierGone, 'warning'),
        ...say(changes?.source === 'files' && ABOUT_DIFF.uncommitted, 'muted'),
        ...say(changes?.source === 'stored' && ABOUT_DIFF.stored, 'muted'),
        ...say(changes?.rest !== undefined && ABOUT_DIFF.cut(changes.rest), 'warning'),
        ...say(!files.length && whyNoFiles(changes), 'muted'),
        ...(shown.listsFiles ? files : []).map(
          (opens): Row => ({ ...oneRow(visible(opens.path)), kind: 'entry', opens }),
        ),
      ],
    ],
  ];
  return sections
    .flatMap(([title, rows]): Row[] =>
      rows.length ? [blankRow(), { ...oneRow(translate(title)), kind: 'section' }, ...rows] : [],
    )
    .slice(1);
}
