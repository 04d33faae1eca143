/** A pull request's title and body. A task's text in them closes no issue and notifies nobody. */
import type { Task } from '../../../base/model.ts';
import type { Language } from '../../../base/text/phrase.ts';
import { cutAt, plainLine, plainText } from '../../../base/text/plain.ts';
import { withoutIssueLinks } from '../messages.ts';
import type { RepositoryName } from './gh/repositories.ts';
import { HEADINGS, openedFor } from './wording.ts';

export type ProposedTask = Pick<
  Task,
  'id' | 'code' | 'title' | 'content' | 'result' | 'check_line' | 'doubts' | 'external_key'
>;

/** GitHub takes 256 characters of title, and 65,536 of body. */
const TITLE_LENGTH = 240;
const SECTION_LENGTH = 12_000;

/**
 * Puts a word joiner after each `@`, so that GitHub notifies nobody. The joiner has no width, so a name such as
 * `@types/node` looks the same. This is also applied to the message of each commit that is pushed to a request.
 */
export const withoutMentions = (text: string): string => text.replace(/(?<![a-z\d])@(?=[a-z\d])/gi, '@\u2060');

const withoutForgeCommands = (text: string): string => withoutMentions(withoutIssueLinks(text));

export const requestTitle = (subject: string): string =>
  plainLine(withoutForgeCommands(plainLine(subject)), TITLE_LENGTH);

/**
 * In a code block, Markdown and HTML can neither hide text nor load an image. Mentions and issue links are removed as
 * well, because a repository may be set to use the body as the message of the squashed commit, where a code block means
 * nothing.
 */
function quoted(text: string): string {
  const whole = withoutForgeCommands(plainText(text).trim()).replace(/^(?=T2a-|Co-authored-by:)/gim, '> ');
  const shown = whole.length > SECTION_LENGTH ? `${cutAt(whole, SECTION_LENGTH)}…` : whole;
  const inside = shown.replace(/`{20,}/g, '`'.repeat(20));
  const fence = '`'.repeat(Math.max(2, ...(inside.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}text\n${inside}\n${fence}`;
}

/** The number of the issue that the task was imported from, if that issue is in this repository. */
function issueOf(key: string | null, { host, owner, name }: RepositoryName): number | undefined {
  const [, place, number] = /^github:https?:\/\/(.+)\/issues\/(\d+)$/.exec(key ?? '') ?? [];
  return place?.toLowerCase() === `${host}/${owner}/${name}`.toLowerCase() ? Number(number) : undefined;
}

export interface BodyOptions {
  repository: RepositoryName;
  language: Language;
}

/** The task's content has its criteria. A request that undoes a task has no `external_key`, and the reason as its `result`. */
export function requestBody(task: ProposedTask, { repository, language }: BodyOptions): string {
  const section = (heading: keyof typeof HEADINGS, text: string): string =>
    text.trim() && `### ${HEADINGS[heading][language]}\n\n${quoted(text)}`;
  const issue = issueOf(task.external_key, repository);
  return [
    issue !== undefined && `Closes #${issue}`,
    section('task', `${task.title}\n\n${task.content}`),
    section('result', task.result),
    section('check', task.check_line ?? ''),
    section('doubts', task.doubts.map(({ message }) => `- ${message}`).join('\n')),
    openedFor(task.id)[language],
  ]
    .filter(Boolean)
    .join('\n\n');
}
