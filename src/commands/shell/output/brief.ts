/** One task in full. Users' text is always indented, so that it cannot pass for a heading. */
import {
  type Brief,
  type Dep,
  describeLander,
  displayWidth,
  instructionsIn,
  isDoubted,
  isInstruction,
  isMessage,
  LEFT_OUT,
  type LogLine,
  landingInFull,
  leftOutOf,
  logDetail,
  logText,
  moment,
  type Phrase,
  PRIORITY_NAMES,
  padEnd,
  plainLine,
  planNumbering,
  resultStands,
  reviewFindings,
  type ShownTask,
  shortName,
  standingError,
  withShortFailures,
} from '../../../core/index.ts';
import * as say from '../../wording.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';
import { depTable, doubtsText, stateOf, statusLabel } from './tasks.ts';

const MOST_LISTED = 20;

function firstFew(screen: Screen, tasks: readonly Dep[]): string {
  const hidden = tasks.length - MOST_LISTED;
  const more = hidden > 0 ? `\n  ${screen.translate(say.andMore(hidden))}` : '';
  return depTable(screen, tasks.slice(0, MOST_LISTED), '  ') + more;
}

const isClosed = ({ status }: Dep): number => Number(status === 'done' || status === 'archive');

/** If the list will be cut short, its open tasks come first. */
const openFirst = (tasks: readonly Dep[]): readonly Dep[] =>
  tasks.length > MOST_LISTED ? tasks.toSorted((a, b) => isClosed(a) - isClosed(b)) : tasks;

/** Yields the log in pieces, since a whole log may be too long for one string. */
export function* logLines(screen: Screen, log: readonly LogLine[], indent = ''): Generator<string> {
  const { paint, now, language } = screen;
  const actors = [...new Set(log.map(({ actor }) => actor))];
  const leads = log.map(
    ({ created_at, actor }) => [moment(created_at, now), plainLine(shortName(actor, actors), 24)] as const,
  );
  const widest = (index: 0 | 1): number => leads.reduce((most, lead) => Math.max(most, displayWidth(lead[index])), 0);
  const [timeWidth, actorWidth] = [widest(0), widest(1)];
  for (const [index, line] of log.entries()) {
    const [time = '', actor = ''] = leads[index] ?? [];
    const lead = `${index ? '\n' : ''}${indent}${paint.dim(time.padStart(timeWidth))}  ${paint.cyan(padEnd(actor, actorWidth))}  `;
    yield wrapIndented(screen, lead, logText(line)[language], indent.length + timeWidth + actorWidth + 4);
  }
}

function header(screen: Screen, task: Brief, did: Phrase | undefined): string {
  const { paint, translate } = screen;
  const facts = [
    plainLine(task.project_name),
    task.priority === 'normal' ? '' : translate(say.priority(PRIORITY_NAMES[task.priority])),
    task.labels.map((label) => `[${plainLine(label)}]`).join(' '),
    task.found_in ? translate(say.foundIn(task.found_in)) : '',
    plainLine(task.code),
    translate(say.revision(task.revision)),
    task.claim_id ? translate(say.claimedAt(plainLine(task.claim_origin ?? ''), task.claim_id)) : '',
  ];
  const state = [statusLabel(screen, task.status), task.status === 'blocked' ? '' : stateOf(screen, task)];
  return [
    `${did ? `${translate(did)} ` : ''}${paint.bold(`#${task.id} ${plainLine(task.title)}`)}`,
    state.filter(Boolean).join(' · '),
    paint.dim(facts.filter(Boolean).join(' · ')),
  ].join('\n');
}

export function briefText(screen: Screen, task: ShownTask, did?: Phrase): string {
  const { paint, translate } = screen;
  const { SECTIONS } = say;
  const block = (text: string, indent = '  '): string => (text.trim() ? wrapIndented(screen, indent, text) : '');
  const section = (name: Phrase, body: string): string => body && `${paint.bold(translate(name))}\n${body}`;
  const prerequisites = task.deps.map((dep) =>
    [depTable(screen, [dep], '  '), block(dep.result, '      ')].filter(Boolean).join('\n'),
  );
  const ancestors = task.ancestors.map((one) =>
    [depTable(screen, [one], '  '), block(one.content, '      ')].filter(Boolean).join('\n'),
  );
  // Instructions get sections of their own, because they are easily missed in a long log.
  const { sentBack, answered } = instructionsIn(task.tracks);
  const answers = answered.map((line) => (isInstruction(line) ? '→ ' : '? ') + logDetail(line));
  const lastError = standingError(task);
  const waiting = task.tracks.filter((line) => isMessage(line) && !line.delivered_at);
  const findings = reviewFindings(task);
  const parts = [
    header(screen, task, did),
    ...planNumbering(task).map((line) => paint.dim(translate(line))),
    findings && section(findings.title, block(findings.text)),
    isDoubted(task) && doubtsText(screen, task),
    section(
      SECTIONS.undelivered,
      block(waiting.map(({ actor, content }) => `${plainLine(actor)}: ${content}`).join('\n')),
    ),
    section(LEFT_OUT, block(leftOutOf(task).map(translate).join('\n'))),
    block(task.content),
    section(SECTIONS.sentBack, resultStands(task) ? '' : block(sentBack)),
    section(SECTIONS.answers, block(answers.join('\n'))),
    section(SECTIONS.question, block(task.blocked_reason)),
    section(resultStands(task) ? SECTIONS.result : SECTIONS.earlierResult, block(task.result)),
    section(SECTIONS.lastError, block(lastError)),
    section(
      SECTIONS.landing,
      block(
        landingInFull(task, task.tracks, task.folder, task.lander && describeLander(task.lander, screen.now))
          .map(translate)
          .join('\n'),
      ),
    ),
    section(SECTIONS.ancestors, ancestors.join('\n')),
    section(SECTIONS.children, firstFew(screen, openFirst(task.children))),
    section(SECTIONS.prerequisites, prerequisites.join('\n')),
    section(SECTIONS.dependents, firstFew(screen, task.dependents)),
    section(SECTIONS.log, [...logLines(screen, withShortFailures(task.tracks, lastError), '  ')].join('')),
  ];
  return parts.filter(Boolean).join('\n\n');
}
