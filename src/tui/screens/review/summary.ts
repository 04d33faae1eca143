/** The top of a review: a reviewer's findings, the doubts, the result, the checklist, the check, and whatever stands in the way of approving. */
import {
  type Card,
  type Changes,
  type CheckOutcome,
  checklistOf,
  DOUBTS,
  type Doubt,
  type FileDiff,
  fileList,
  type LineComment,
  type MergeOutlook,
  openDoubts,
  type Phrase,
  plainLine,
  resultStands,
  reviewFindings,
} from '../../../core/index.ts';
import type { RenderContext } from '../../state.ts';
import type { Role } from '../../theme.ts';
import { DETAIL } from '../task/wording.ts';
import { isNamed } from './doubts.ts';
import { blankRow, commentRows, oneRow, proseRows, type Row } from './rows.ts';
import { visible } from './text.ts';
import { ABOUT_DIFF, SECTIONS } from './wording.ts';

export interface SummaryInput {
  card: Card;
  check: CheckOutcome;
  changes: Changes | undefined;
  merge: MergeOutlook | undefined;
  comments: readonly LineComment[];
  /** Whether the summary lists the files, because there is no room for the list beside the diff. */
  listsFiles: boolean;
  /** Whether the person asked for only the changes since the task was last sent back. */
  since: boolean;
}

function whyNoFiles(changes: Changes | undefined): Phrase {
  if (!changes) return ABOUT_DIFF.reading;
  if (changes.source === 'none') return ABOUT_DIFF.noBranch;
  return changes.since ? ABOUT_DIFF.noneSince : ABOUT_DIFF.none;
}

/** Only this many files are listed under a doubt, to leave room for the next doubt. */
const MOST_DOUBTED_FILES = 4;

const entryRow = (opens: FileDiff): Row => ({ ...oneRow(visible(opens.path)), kind: 'entry', opens });

/** The sentence, and under it the files. Those that are in the diff can be opened. */
function doubtRows({ message, files }: Doubt, inDiff: readonly FileDiff[], width: number, mark: string): Row[] {
  const hidden = files.length - MOST_DOUBTED_FILES;
  return [
    ...proseRows(`${mark} ${plainLine(message)}`, width, 'warning'),
    ...files.slice(0, MOST_DOUBTED_FILES).flatMap((name) => {
      const file = inDiff.find((each) => isNamed(name, each));
      return file ? entryRow(file) : proseRows(`  ${visible(name)}`, width, 'muted');
    }),
    ...(hidden > 0 ? proseRows(`  +${hidden}`, width, 'muted') : []),
  ];
}

export function summaryRows(shown: SummaryInput, width: number, { translate, symbols }: RenderContext): Row[] {
  const { card, check, changes, merge, comments } = shown;
  const result = card.result.trim();
  const files = changes?.files ?? [];
  const text = (content: string, role?: Role): Row[] => (content ? proseRows(content, width, role) : []);
  const say = (phrase: Phrase | false | undefined, role: Role): Row[] => (phrase ? text(translate(phrase), role) : []);
  const findings = reviewFindings(card);
  const sections: [Phrase, Row[]][] = [
    ...(findings ? [[findings.title, text(findings.text)] as [Phrase, Row[]]] : []),
    [DOUBTS, openDoubts(card).flatMap((doubt) => doubtRows(doubt, files, width, symbols.high))],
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
        ...(shown.listsFiles ? files : []).map(entryRow),
      ],
    ],
  ];
  return sections
    .flatMap(([title, rows]): Row[] =>
      rows.length ? [blankRow(), { ...oneRow(translate(title)), kind: 'section' }, ...rows] : [],
    )
    .slice(1);
}
