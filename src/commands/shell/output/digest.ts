import {
  byUrgency,
  causeOfFailure,
  type Digest,
  doubtsInShort,
  endedBadly,
  idList,
  isRequestStuck,
  isStuck,
  landingInShort,
  type Phrase,
  reviewInShort,
  span,
  type Task,
} from '../../../core/index.ts';
import type { Screen } from './screen.ts';
import { endingLines, fitSections, inRow, landerLines, pauseLines, type Section, section } from './sections.ts';
import { needOf, projectColumn, requestSection, scopeName } from './status.ts';
import type { Column } from './table.ts';
import { taskColumns } from './tasks.ts';
import * as say from './wording.ts';

/** Of 24 lines, this leaves two for the hint and one for the prompt. */
const MOST_LINES = 21;

function totals(screen: Screen, digest: Digest): string[] {
  const { paint, translate } = screen;
  const { runs, uncounted_runs, limited_ms, usage } = digest;
  const count = (key: keyof typeof say.DIGEST_COUNTS, colour: (text: string) => string) =>
    [`${translate(say.DIGEST_COUNTS[key])} ${digest[key].length}`, digest[key].length ? colour : paint.dim] as const;
  const fact = (text: Phrase, colour: (text: string) => string = String) => [translate(text), colour] as const;
  const spending = [
    ...(runs > 0 ? [fact(say.runCount(runs)), fact(say.cost(usage.cost_usd, uncounted_runs))] : []),
    ...(usage.input_tokens === null ? [] : [fact(say.tokens(usage.input_tokens, usage.output_tokens ?? 0), paint.dim)]),
    ...(limited_ms > 0 ? [fact(say.lostToLimits(span(limited_ms, true)), paint.yellow)] : []),
  ];
  const counts = [
    ...(digest.doubted.length > 0 ? [count('doubted', paint.yellow)] : []),
    ...[count('done', paint.green), count('landed', paint.green)],
    ...(digest.requests.length > 0 ? [count('requests', paint.cyan)] : []),
    ...(digest.reverted.length > 0 ? [count('reverted', paint.yellow)] : []),
    ...[count('failed', paint.red), count('asked', paint.yellow)],
    ...(digest.flakes.length > 0 ? [count('flakes', paint.yellow)] : []),
  ];
  return [inRow(screen, counts), inRow(screen, spending)].filter(Boolean);
}

/** One row for each cause, the most frequent first, with the tasks that met it. */
function flakeSection(screen: Screen, { flakes }: Digest): Section {
  const idsByCause = new Map<string, number[]>();
  for (const { cause, task_id } of flakes) idsByCause.set(cause, [...(idsByCause.get(cause) ?? []), task_id]);
  const rows = [...idsByCause].map(([cause, ids]) => ({ cause, ids })).sort((a, b) => b.ids.length - a.ids.length);
  return section(screen, say.FLAKY_CHECKS, rows, [
    { text: ({ ids }) => `${ids.length}×`, alignRight: true },
    { text: ({ cause }) => cause, least: 26 },
    {
      text: ({ ids }) => idList([...new Set(ids)]),
      least: 8,
      optional: true,
      colour: (text) => screen.paint.dim(text),
    },
  ]);
}

/** `projectNames` is given when the digest covers every project. */
export function digestText(screen: Screen, digest: Digest, projectNames?: ReadonlyMap<number, string>): string {
  const { paint, translate, now } = screen;
  const { id, title } = taskColumns<Task>(screen);
  const project = projectColumn(screen, projectNames);
  const detail = (text: (task: Task) => string): Column<Task> => ({ text, least: 26 });
  const head = [
    `${scopeName(screen, digest.project, projectNames !== undefined)} · ${translate(say.period(span(now - digest.since, true)))}`,
    ...pauseLines(screen, digest.paused),
    ...totals(screen, digest),
    ...endingLines(screen, digest.ended_runners),
    ...landerLines(screen, digest.landers),
  ].join('\n');

  // Each task is listed once, under the first heading that fits it.
  const listed = new Set<number>();
  const unlisted = (tasks: Task[]): Task[] => tasks.filter((task) => !listed.has(task.id) && listed.add(task.id));
  const held = [...byUrgency(digest.unlanded).filter(isStuck), ...digest.requests.filter(isRequestStuck)];
  const waiting = digest.needs_person.toSorted(
    (a, b) => Number(b.status === 'blocked') - Number(a.status === 'blocked'),
  );
  const landing = (task: Task): string => {
    const words = landingInShort(task);
    return words ? translate(words) : '';
  };
  const need = (task: Task): string => {
    const reasons = [reviewInShort(task), doubtsInShort(task)].flatMap((words) => words ?? []);
    if (reasons.length > 0) return reasons.map(translate).join(' · ');
    if (task.status === 'done') return landing(task);
    return task.status === 'review'
      ? [translate(say.TO_REVIEW), landing(task)].filter(Boolean).join(' · ')
      : needOf(screen, task);
  };
  const needsYou = unlisted([...digest.doubted, ...held, ...waiting]);
  const sections = [
    section(screen, say.NEEDS_YOU, needsYou, [...[id, project, title], detail(need)]),
    requestSection(screen, unlisted(digest.requests), project),
    section(screen, say.STILL_FAILING, unlisted(digest.failed.filter(({ done_at }) => done_at === null)), [
      ...[id, project, title, detail(causeOfFailure)],
    ]),
    section(screen, say.DIGEST_COUNTS.reverted, unlisted(digest.reverted.filter(({ done_at }) => done_at === null)), [
      id,
      project,
      title,
    ]),
    flakeSection(screen, digest),
    section(screen, say.DIGEST_COUNTS.done, unlisted([...digest.done, ...digest.landed]), [
      ...[id, project, title, { text: landing, least: 30, colour: (text: string) => paint.dim(text) }],
    ]),
  ];
  // An open pull request may be waiting for this very reader.
  const waitsForReader = needsYou.length + digest.requests.length > 0 || digest.ended_runners.some(endedBadly);
  const calm = !waitsForReader ? [paint.dim(translate(say.NOTHING_NEEDS_YOU))] : [];
  const room = MOST_LINES - head.split('\n').length - 2 * calm.length;
  return [head, ...calm, ...fitSections(sections, room)].filter(Boolean).join('\n\n');
}
