/** The messages of t2a's commits. Their trailers let a later lander find out what an earlier one did. */
import type { Task } from '../../base/model.ts';
import { plainLine, plainText } from '../../base/text/plain.ts';
import type { Work, WorkAndBlockers } from '../../board/queue/queue.ts';
import { commitsChanging, readLog } from '../../git/commits.ts';

type Named = Pick<Task, 'id' | 'code' | 'title'>;

/** Linters of commit messages commonly allow no longer line than this. */
const BODY_WIDTH = 72;
/** The numbering that a plan gave to the title, such as "Task 3:". */
const PLAN_NUMBER = /^(task|step|任务|步骤)\s*#?\d+(\.\d+)*\s*([:：、]|[.)—–-]\s)\s*/i;

const CLOSES_BY_ADDRESS =
  /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing))(?=[\s:<]+https?:\/\/\S+\/(?:issues|pull)\/\d)/gi;

const ABOUT_COLOUR = /\b(colou?rs?|background|border|fill|stroke|shadow|gr[ae]y|hex|css)\b|颜色|背景/i;
const ENDS_IN_CLOSING_WORD = /\b(clos|fix|resolv|implement)\w*[\s:]*$/i;

/** Whether the `#` at this place starts a colour, such as `#333`. After a word that closes an issue, it never does. */
function isColour(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 60), at), text.slice(at, at + 60)];
  if (/\w$/.test(before) || ENDS_IN_CLOSING_WORD.test(before)) return false;
  return /^#(0\d\d|\d{6}|\d{8})\b/.test(after) || (/^#\d{3}\b/.test(after) && ABOUT_COLOUR.test(before + after));
}

/** A forge would link `#2` to its issue 2, and might close it, though the writer almost always meant task 2. */
export const withoutIssueLinks = (text: string): string =>
  text
    .replace(CLOSES_BY_ADDRESS, '$& (see)')
    .replace(/\b(tasks?|issues?|PRs?) #(?=\d+\b)/gi, '$1 ')
    .replace(/(\w?)#(?=\d+\b)/g, (found, before: string, at: number, whole: string) =>
      isColour(whole, at + before.length) ? found : `${before}${before && ' '}no. `,
    )
    .replace(/\bGH-(?=\d+\b)/gi, 'GH ');

const wrapped = (line: string): string =>
  line.length <= BODY_WIDTH
    ? line
    : line.replace(new RegExp(`(.{1,${BODY_WIDTH}})(?: +|$)|(\\S+) *`, 'g'), '$1$2\n').trimEnd();

/** A line of the body must not pass for one of t2a's trailers. */
const asBody = (text: string): string =>
  withoutIssueLinks(plainText(text).trim())
    .split('\n')
    .map(wrapped)
    .join('\n')
    .replace(/^(?=T2a-)/gim, '> ');

const asSubject = (text: string): string => withoutIssueLinks(plainLine(text, 200)).replace(/^(?=T2a-\w+:)/i, '> ');

const subjectFromTitle = (title: string): string => asSubject(title.replace(PLAN_NUMBER, '') || title);

const paragraphs = (...parts: string[]): string => parts.filter(Boolean).join('\n\n');

const landingTrailers = ({ code, commit }: Pick<Work, 'code' | 'commit'>): string =>
  `T2a-Task: ${code}\nT2a-Commit: ${commit}`;

export const landingMessage = (work: WorkAndBlockers): string =>
  paragraphs(asSubject(work.subject) || subjectFromTitle(work.title), asBody(work.body), landingTrailers(work));

/** For the merge commit that `--no-squash` wraps round a landing. */
export const mergeMessage = (work: Work): string => paragraphs(`Merge branch '${work.branch}'`, landingTrailers(work));

/** `landing` is the message of the commit that holds the task's patch. The user's own commit may be about other work too. */
export function revertMessage({ code, title }: Named, landed: string, landing: string, reason: string): string {
  const subject = taskCodeIn(landing) === code ? landing.split('\n')[0] : subjectFromTitle(title);
  return paragraphs(
    `Revert "${subject}"`,
    asBody(`Reason: ${plainLine(reason)}`),
    `T2a-Task: ${code}\nT2a-Reverts: ${landed}`,
  );
}

/** A hook may rewrite a message. If it has dropped the trailers, they are added again. */
export function withTrailersOf(original: string, rewritten: string): string {
  const lost = (original.match(/^T2a-\w+: .*$/gm) ?? []).filter((line) => !rewritten.split('\n').includes(line));
  return paragraphs(rewritten.trim(), lost.join('\n'));
}

/** For a commit on the task's own branch. */
export const savedMessage = ({ id, code, title }: Named): string =>
  paragraphs(subjectFromTitle(title), `Work on task ${id} (${code})`);

/** The trailer of a commit that brings a prerequisite's work into another task's base. */
export const INCLUDES = 'T2a-Includes';

export const prerequisiteMessage = ({ id, commit }: Pick<Work, 'id' | 'commit'>): string =>
  paragraphs(`The work of task ${id}`, `${INCLUDES}: ${commit}`);

const trailer = (message: string, name: string): string | undefined =>
  new RegExp(`^${name}: (\\S+)$`, 'm').exec(message)?.[1];

/** The code of the task that this commit landed or reverted, if t2a made it. */
export const taskCodeIn = (message: string): string | undefined => trailer(message, 'T2a-Task');
/** The accepted commit whose patch this commit landed. */
export const workLandedBy = (message: string): string | undefined => trailer(message, 'T2a-Commit');
export const landingRevertedBy = (message: string): string | undefined => trailer(message, 'T2a-Reverts');
export const workIncludedBy = (message: string): string | undefined => trailer(message, INCLUDES);

/** The codes of the tasks whose landings, in this range, changed any of these files. */
export async function tasksThatChanged(root: string, range: string[], files: string[]): Promise<string[]> {
  const landings = (await readLog(root, ['--first-parent', ...range])).filter(({ message }) => taskCodeIn(message));
  return (await commitsChanging(root, landings, files)).flatMap(({ message }) => taskCodeIn(message) ?? []);
}
