import {
  type AgentRecord,
  displayWidth,
  dollars,
  type Phrase,
  type ProgramRecord,
  padEnd,
  SECOND_MS,
  type Stats,
  span,
} from '../../../core/index.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';
import { scopeName } from './status.ts';
import { type Column, table } from './table.ts';
import * as say from './wording.ts';

const LEVELS = '▁▂▃▄▅▆▇█';
const BAR_CELLS = 16;
const LISTED_DAYS = 7;

/** One cell a day, or several days to a cell when there are more days than cells. A dot is a zero. */
export function sparkline(values: readonly number[], cells: number): string {
  const each = Math.ceil(values.length / cells);
  const sums = Array.from({ length: Math.ceil(values.length / each) }, (_, cell) =>
    values.slice(cell * each, (cell + 1) * each).reduce((sum, value) => sum + value, 0),
  );
  const most = Math.max(...sums);
  return sums.map((sum) => (sum ? LEVELS[Math.ceil((sum / most) * LEVELS.length) - 1] : '·')).join('');
}

function barColumn<Key extends string, Row extends Record<Key, number>>(
  { paint }: Screen,
  rows: readonly Row[],
  key: Key,
): Column<Row> {
  const most = rows.reduce((top, row) => Math.max(top, row[key]), 1);
  return {
    text: (row) => '■'.repeat(Math.ceil((row[key] / most) * BAR_CELLS)),
    optional: true,
    colour: (bar) => paint.green(bar),
  };
}

function programTable(screen: Screen, programs: readonly ProgramRecord[]): string {
  const { translate } = screen;
  const figure = (
    key: keyof typeof say.PROGRAM_HEADINGS,
    text: (record: ProgramRecord) => string | number,
    optional = false,
  ): Column<ProgramRecord> => ({
    heading: say.PROGRAM_HEADINGS[key],
    text: (record) => String(text(record)),
    alignRight: true,
    optional,
  });
  const tokens = ({ usage }: ProgramRecord): string =>
    usage.input_tokens === null ? '-' : say.shortCount(usage.input_tokens + (usage.output_tokens ?? 0));
  return table(screen, programs, [
    {
      heading: say.PROGRAM_HEADINGS.program,
      text: ({ program }) => program || translate(say.UNKNOWN_PROGRAM),
      least: 8,
    },
    ...[
      figure('runs', ({ runs }) => runs),
      figure('done', ({ done }) => done),
      figure('failed', ({ failed }) => failed),
    ],
    figure('landed', ({ landed }) => landed),
    figure('firstTime', ({ first_passes, first_tries }) => `${first_passes}/${first_tries}`, true),
    figure('limited', ({ limited }) => limited, true),
    figure('mean', ({ mean_ms }) => (mean_ms === null ? '-' : translate(span(mean_ms, true))), true),
    figure('tokens', tokens, true),
    figure('cost', ({ usage }) => (usage.cost_usd === null ? '-' : dollars(usage.cost_usd))),
  ]);
}

/** Empty if no time was recorded. */
function timeTable(screen: Screen, { time }: Stats): string {
  const { translate } = screen;
  const words = say.TIME_SPENT;
  const parts: [Phrase, number][] = [
    [words.agents, time.agents_ms],
    [words.setups, time.setups_ms],
    [words.checks, time.checks_ms],
    [words.landing, time.landing_ms],
    [words.waiting, time.waiting_to_land_ms],
    [words.conflicts(time.conflicts), time.conflicts_ms],
    [words.flakes(time.flakes), time.flakes_ms],
  ];
  const rows = parts.map(([name, ms]) => ({ name, ms })).filter(({ ms }) => ms > 0);
  if (rows.length === 0) return '';
  return table(screen, rows, [
    { heading: words.heading, text: ({ name }) => translate(name) },
    {
      text: ({ ms }) => (ms < SECOND_MS ? `<${translate(span(SECOND_MS))}` : translate(span(ms, true))),
      alignRight: true,
    },
    barColumn(screen, rows, 'ms'),
  ]);
}

export function statsText(screen: Screen, stats: Stats, allProjects: boolean): string {
  const { paint, translate, now, width = 80 } = screen;
  const { throughput, cycle_time, agents } = stats;
  const labelWidth = Math.max(displayWidth(translate(say.FINISHED)), displayWidth(translate(say.CYCLE_TIME))) + 2;
  const spark = sparkline(
    throughput.map(({ done }) => done),
    Math.max(8, Math.min(60, width - labelWidth - 8)),
  );
  const { median_ms, p90_ms } = cycle_time;
  const cycle = median_ms === null ? say.NO_CYCLE_TIME : say.cycleTime(span(median_ms, true), span(p90_ms ?? 0, true));
  const days = throughput.slice(-LISTED_DAYS);
  const count = (key: Exclude<keyof AgentRecord, 'agent'>): Column<AgentRecord> => ({
    heading: say.AGENT_HEADINGS[key],
    text: (record) => String(record[key]),
    alignRight: true,
    optional: key === 'sent_back',
    colour: (text, record) => (record[key] === 0 ? paint.dim(text) : key === 'done' ? text : paint.red(text)),
  });
  const parts = [
    `${scopeName(screen, stats.project, allProjects)} · ${translate(say.period(span(now - stats.since)))}`,
    `${padEnd(translate(say.FINISHED), labelWidth)}${paint.bold(stats.done)}  ${paint.green(spark)}\n${wrapIndented(screen, padEnd(translate(say.CYCLE_TIME), labelWidth), translate(cycle), labelWidth)}`,
    stats.done > 0 &&
      table(screen, days, [
        { text: ({ day }) => day },
        { text: ({ done }) => String(done), alignRight: true },
        barColumn(screen, days, 'done'),
      ]),
    timeTable(screen, stats),
    stats.programs.length > 0 && programTable(screen, stats.programs),
    agents.length > 0 &&
      table(screen, agents, [
        { heading: say.AGENT_HEADINGS.agent, text: ({ agent }) => agent, least: 10 },
        ...[count('done'), count('failed'), count('lapsed'), count('sent_back'), barColumn(screen, agents, 'done')],
      ]),
  ];
  return parts.filter(Boolean).join('\n\n');
}
