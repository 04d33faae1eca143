/** What the header says about the work, and what it gives up when it is short of room. */
import {
  describeWait,
  dollars,
  type Fleet,
  isStuck,
  landerStep,
  moment,
  type Phrase,
  span,
  truncate,
} from '../../core/index.ts';
import { SUMMARY } from '../fleet/wording.ts';
import type { ViewContext } from '../screen.ts';
import { cells } from '../text/cells.ts';
import { safeLine } from '../text/safe-text.ts';
import type { Role } from '../theme.ts';
import { HEADER } from './wording.ts';

export interface HeaderFact {
  words: string;
  tone: Role;
  bold?: boolean;
  /** Has a green dot before it. */
  hasLiveDot?: boolean;
}

interface Candidate extends Omit<HeaderFact, 'words'> {
  /** The wordings of this fact, shortest first. Across all facts, wordings with a lower rank get room first. */
  forms: [rank: number, words: Phrase][];
}

const MOST_PROGRAMS = 2;
const LONGEST_PROGRAM = 12;

const total = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0);

function runnersFact({ runners }: Fleet): Candidate {
  const slotsOf = (some: Fleet['runners']): string =>
    `${total(some.map(({ busy }) => busy))}/${total(some.map(({ workers }) => workers))}`;
  const programs = [...new Set(runners.map(({ program }) => program))];
  const named = programs
    .map(
      (name) =>
        `${truncate(safeLine(name), LONGEST_PROGRAM, '')} ${slotsOf(runners.filter(({ program }) => program === name))}`,
    )
    .join(', ');
  const forms: Candidate['forms'] = [[7, SUMMARY.busy(slotsOf(runners))]];
  if (programs.length <= MOST_PROGRAMS) forms.push([12, { en: named, zh: named }]);
  return { tone: 'doing', forms };
}

/** Every fact that the header could show, from left to right. */
function candidates({ shared, now }: ViewContext): (Candidate | false | null | undefined)[] {
  const { overview, backgroundJob, trouble, readOnly, still } = shared;
  if (!overview) return [];
  const { fleet, needYou, counts } = overview;
  const { runners, paused, costToday, queue, requests, landers } = fleet;
  const [lander] = landers;
  const waiting = runners.find(({ limited }) => limited) ?? runners.find(({ waiting_until }) => waiting_until);
  const wait = waiting && describeWait(waiting, now);
  const held = queue.filter(isStuck).length;
  const allByRunners = counts.doing <= total(runners.map(({ busy }) => busy));
  return [
    runners.length > 0 && runnersFact(fleet),
    !allByRunners && { tone: 'doing', forms: [[runners.length ? 15 : 7, HEADER.working(counts.doing)]] },
    paused && {
      tone: 'warning',
      bold: true,
      forms: [
        [2, SUMMARY.paused],
        [8, paused.until === null ? SUMMARY.paused : SUMMARY.pausedUntil(moment(paused.until, now))],
      ],
    },
    wait && {
      tone: 'warning',
      forms: [
        [5, waiting.limited ? SUMMARY.limited : SUMMARY.resting],
        [9, wait],
      ],
    },
    costToday !== null && { tone: 'muted', forms: [[13, SUMMARY.today(dollars(costToday))]] },
    lander && {
      tone: 'accent',
      forms: [
        [4, SUMMARY.landing(span(now - lander.since))],
        [9, SUMMARY.lander(landerStep(lander, now))],
      ],
    },
    !lander && backgroundJob?.state === 'running' && { tone: 'accent', forms: [[4, backgroundJob.message]] },
    held > 0 && {
      tone: 'danger',
      forms: [
        [6, SUMMARY.held(held)],
        [10, SUMMARY.toLandAndHeld(queue.length, held)],
      ],
    },
    held === 0 && queue.length > 0 && { tone: 'muted', forms: [[11, SUMMARY.toLand(queue.length)]] },
    requests.length > 0 && { tone: 'muted', forms: [[11, SUMMARY.requests(requests.length)]] },
    needYou > 0 && { tone: 'warning', bold: true, forms: [[3, HEADER.needYou(needYou)]] },
    readOnly && { tone: 'muted', forms: [[14, HEADER.readOnly]] },
    trouble && { tone: 'danger', forms: [[1, HEADER.stale]] },
    !trouble && !still && { tone: 'muted', hasLiveDot: true, forms: [[16, HEADER.live]] },
  ];
}

const widthOf = (facts: HeaderFact[]): number =>
  cells(facts.map(({ words, hasLiveDot }) => (hasLiveDot ? `* ${words}` : words)).join(' - '));

/** Adds facts and their longer forms by rank, for as long as they fit. */
export function headerFacts(room: number, view: ViewContext): HeaderFact[] {
  const all = candidates(view).flatMap((candidate) => candidate || []);
  const upTo = (last: number): HeaderFact[] =>
    all.flatMap(({ forms, ...style }) => {
      const form = forms.findLast(([rank]) => rank <= last);
      return form ? { ...style, words: view.translate(form[1]) } : [];
    });
  const ranks = all.flatMap(({ forms }) => forms.map(([rank]) => rank)).sort((a, b) => b - a);
  return upTo(ranks.find((rank) => widthOf(upTo(rank)) <= room) ?? 0);
}
