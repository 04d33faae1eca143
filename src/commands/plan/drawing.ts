/** Draws a plan in rounds. No task waits on another task of the same round. */
import { displayWidth, type Plan, type PlannedTask, plainLine, truncate } from '../../core/index.ts';
import { wrapIndented } from '../shell/output/indent.ts';
import type { Screen } from '../shell/output/screen.ts';
import * as say from './wording.ts';

const MOST_UNCOVERED = 30;
const MOST_REMARKS = 1500;
const LEAST_TITLE = 24;

const widest = (texts: string[]): number => Math.max(...texts.map((text) => displayWidth(text)));
const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - displayWidth(text)));

function roundLines({ paint, translate, width = Number.POSITIVE_INFINITY }: Screen, { tasks }: Plan): string[] {
  const factsOf = ({ criteria, depends_on, source }: PlannedTask): string =>
    [
      depends_on.length > 0 && say.after(depends_on),
      say.criteria(criteria.length),
      source.length > 0 && say.lines(source),
    ]
      .flatMap((fact) => (fact ? translate(fact) : []))
      .join(' · ');
  const labels = [translate(say.FIRST), translate(say.THEN)];
  const digits = widest(tasks.map(({ number }) => String(number)));
  const room = width - widest(labels) - digits - 9;
  const forTitles = Math.max(room - widest(tasks.map(factsOf)), Math.ceil(room * 0.6), LEAST_TITLE);
  const titleWidth = Math.min(widest(tasks.map(({ title }) => plainLine(title))), forTitles);
  const rounds = [...new Set(tasks.map(({ round }) => round))].sort((a, b) => a - b);
  return rounds.flatMap((round, index) => {
    const members = tasks.filter((task) => task.round === round);
    const rows = members.map((task, at) => {
      const label = padded(at === 0 ? (labels[Math.min(index, 1)] ?? '') : '', widest(labels));
      const bracket = members.length === 1 ? '─' : at === 0 ? '┌' : at === members.length - 1 ? '└' : '├';
      const title = padded(truncate(plainLine(task.title), titleWidth), titleWidth);
      const facts = paint.dim(truncate(factsOf(task), Math.max(room - titleWidth, 1)));
      return `  ${paint.dim(`${label} ${bracket}`)} ${paint.cyan(String(task.number).padStart(digits))} ${title}  ${facts}`;
    });
    return index === 0 ? rows : ['', ...rows];
  });
}

export interface AboutPlan {
  file: string;
  agent: string;
  /** What the agent said of its plan. */
  remarks: string;
  document: string;
}

export function drawPlan(screen: Screen, plan: Plan, { file, agent, remarks, document }: AboutPlan): string {
  const { paint, translate, width = Number.POSITIVE_INFINITY } = screen;
  const { title, tasks, uncovered, at_once } = plan;
  const shown = uncovered.slice(0, MOST_UNCOVERED);
  const digits = String(shown.at(-1)?.line).length;
  const hidden = uncovered.slice(MOST_UNCOVERED).map(({ line }) => line);
  const blocks = [
    title ? [paint.bold(plainLine(title))] : [],
    roundLines(screen, plan),
    remarks.trim()
      ? [paint.dim(translate(say.says(agent))), wrapIndented(screen, '  ', remarks.trim().slice(0, MOST_REMARKS))]
      : [],
    shown.length > 0
      ? [
          paint.yellow(translate(say.uncovered(uncovered.length, document))),
          ...shown.map(
            ({ line, text }) =>
              `  ${paint.dim(String(line).padStart(digits))}  ${truncate(plainLine(text), width - digits - 5)}`,
          ),
          ...(hidden.length > 0 ? [wrapIndented(screen, '  ', translate(say.alsoLines(hidden)))] : []),
        ]
      : [],
    [translate(say.summary(tasks.length, at_once)), paint.dim(translate(say.savedIn(file)))],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}
