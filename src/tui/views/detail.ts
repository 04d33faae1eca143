/** An opened task: in short under its row, and in full in the pane and on its own screen. */
import {
  calendarDay,
  cutAt,
  type Dep,
  landingInFull,
  type Phrase,
  PRIORITY_NAMES,
  STATUS_NAMES,
  type TaskDetail,
} from '../../core/index.ts';
import { hintLine } from '../draw/legacy-view.tsx';
import { cells, clip, fit, gap, hang, type Line, spaced, spread, styled, text } from '../draw/line.ts';
import { flow, paragraph, wrap } from '../draw/wrap.ts';
import type { ViewContext } from '../screen.ts';
import type { RenderContext } from '../state.ts';
import { safeLine, safeText } from '../text/safe-text.ts';
import type { Role } from '../theme.ts';
import { badgesOf, standingSeparator, stateLinesOf, statusName } from './card.ts';
import { markdown } from './markdown.ts';
import { fullTimeline, recentTimeline } from './timeline.ts';
import { DETAIL, LANE } from './wording.ts';

/** Longer text is cut, because laying it out would cause a noticeable pause. */
const LONGEST_TEXT = 20_000;
const SHORT = { contentLines: 6, factLines: 3, entries: 3 };

const drawn = new WeakMap<TaskDetail, Map<string, Line[]>>();

/** The reader returns the same object until the database changes, so long text is laid out once, not every second. */
function once(detail: TaskDetail, part: string, width: number, ui: RenderContext, draw: () => Line[]): Line[] {
  const key = [part, width, ui.language, ui.symbols.rule, calendarDay(ui.now)].join();
  const parts = drawn.get(detail) ?? new Map<string, Line[]>();
  const lines = parts.get(key) ?? draw();
  drawn.set(detail, parts.set(key, lines));
  return lines;
}

function prose(detail: TaskDetail, field: 'content' | 'result', width: number, ui: RenderContext): Line[] {
  const source = detail.card[field];
  return once(detail, field, width, ui, () => [
    ...markdown(cutAt(source, LONGEST_TEXT), width, ui.symbols),
    ...restOf(detail, source, width, ui),
  ]);
}

function restOf({ card }: TaskDetail, source: string, width: number, ui: RenderContext): Line[] {
  return source.length > LONGEST_TEXT ? restInShell(`t2a task show ${card.id}`, width, ui) : [];
}

function restInShell(command: string, width: number, { translate }: RenderContext): Line[] {
  return wrap([text(translate(DETAIL.restInShell(command)), 'muted')], width);
}

type Section = [title: Phrase, lines: Line[]];

/** The question, result, error and landing, where there are any. */
function outcomes(detail: TaskDetail, width: number, ui: RenderContext): Section[] {
  const plain = (field: 'blocked_reason' | 'last_error', role: Role): Line[] =>
    once(detail, field, width, ui, () => {
      const words = safeText(cutAt(detail.card[field], LONGEST_TEXT)).trim();
      return words ? [...paragraph([text(words, role)], width), ...restOf(detail, detail.card[field], width, ui)] : [];
    });
  return [
    [DETAIL.question, plain('blocked_reason', 'warning')],
    [DETAIL.result, prose(detail, 'result', width, ui)],
    [DETAIL.lastError, plain('last_error', 'danger')],
    [
      DETAIL.landing,
      landingInFull(detail.card, detail.tracks).flatMap((said) =>
        wrap([text(safeLine(ui.translate(said), 1000))], width),
      ),
    ],
  ];
}

function linkMark({ id, status }: Dep, pending: readonly number[] | undefined, { symbols }: RenderContext): Line {
  const finished = pending ? !pending.includes(id) : status === 'done';
  const mark = finished ? text(`${symbols.tick} `, 'success') : text(`${symbols.pending} `, 'muted');
  return styled([mark, text(`#${id}`, 'accent')], { target: { kind: 'link', id } });
}

function actions({ card }: TaskDetail, width: number, context: ViewContext): Line[] {
  return flow(
    context.actionsFor(card).map((hint) => hintLine(hint, context)),
    gap(2),
    width,
  );
}

export function shortDetail(detail: TaskDetail, width: number, context: ViewContext): Line[] {
  const { card, deps, dependents } = detail;
  const { translate, symbols } = context;
  const head = (lines: Line[], most: number): Line[] => {
    if (lines.length <= most + 1) return lines;
    return [
      ...lines.slice(0, most),
      [text(`${symbols.ellipsis} ${translate(DETAIL.moreLines(lines.length - most))}`, 'muted')],
    ];
  };
  const titles = [DETAIL.question, DETAIL.result, DETAIL.lastError, DETAIL.runsAt, DETAIL.needs, DETAIL.holdsUp];
  const titleWidth = Math.max(...titles.map((title) => cells(translate(title)))) + 1;
  const room = width - titleWidth;
  const links = (list: Dep[], pending?: number[]): Line[] =>
    flow(
      list.map((dep) => [...linkMark(dep, pending, context), text(list.length < 3 ? ` ${safeLine(dep.title)}` : '')]),
      gap(2),
      room,
      symbols.ellipsis,
    );
  const facts: Section[] = [
    ...outcomes(detail, room, context),
    [DETAIL.runsAt, card.claim_origin ? wrap([text(safeLine(card.claim_origin))], room) : []],
    [DETAIL.needs, links(deps, card.waiting_on)],
    [DETAIL.holdsUp, links(dependents)],
  ];
  return [
    ...flow(badgesOf(card, context), gap(1), width, symbols.ellipsis),
    ...head(
      prose(detail, 'content', width, context).filter((line) => line.length),
      SHORT.contentLines,
    ),
    ...facts.flatMap(([title, lines]) =>
      hang(fit([text(translate(title), 'muted')], titleWidth), head(lines, SHORT.factLines)),
    ),
    ...once(detail, 'recent', width, context, () => recentTimeline(detail, SHORT.entries, width, context)),
    ...actions(detail, width, context),
  ];
}

interface DetailOptions {
  /** The linked task that the keyboard is on. */
  picked?: number | undefined;
  /** Show only what a person needs to judge a result or answer a question. */
  outcomeFirst?: boolean;
}

export function fullDetail(
  detail: TaskDetail,
  width: number,
  context: ViewContext,
  { picked, outcomeFirst = false }: DetailOptions = {},
): Line[] {
  const { card, deps, dependents } = detail;
  const { translate, symbols } = context;
  const links = (list: Dep[], total: number, pending?: number[]): Line[] => [
    ...list.map((dep) => {
      const left = [
        ...linkMark(dep, pending, context),
        text(` ${safeLine(dep.title)}`, { inverse: dep.id === picked }),
      ];
      const line = spread(left, [text(translate(STATUS_NAMES[dep.status]), dep.status)], width, symbols.ellipsis);
      return styled(line, { target: { kind: 'link', id: dep.id } });
    }),
    ...(total > list.length
      ? [[text(`${symbols.ellipsis} ${translate(LANE.more(String(total - list.length)))}`, 'muted')]]
      : []),
  ];
  const timeline = once(detail, 'timeline', width, context, () => [
    ...(detail.earlier ? restInShell(`t2a task logs ${card.id}`, width, context) : []),
    ...fullTimeline(detail, width, context),
  ]);
  const sections: Section[] = [
    ...outcomes(detail, width, context),
    [DETAIL.content, outcomeFirst ? prose(detail, 'content', width, context) : []],
    [DETAIL.needs, links(deps, detail.depCount, card.waiting_on)],
    [DETAIL.holdsUp, links(dependents, detail.dependentCount)],
    [DETAIL.timeline, timeline],
  ];
  const heading = (title: Phrase): Line =>
    clip([text(`${translate(title)} `, { bold: true }), text(symbols.rule.repeat(width), 'border')], width);
  return spaced([
    [...summary(detail, width, context), ...(outcomeFirst ? [] : actions(detail, width, context))],
    outcomeFirst ? [] : prose(detail, 'content', width, context),
    ...sections.map(([title, lines]) => (lines.length ? [heading(title), ...lines] : [])),
  ]);
}

function summary({ card }: TaskDetail, width: number, context: ViewContext): Line[] {
  const { translate, symbols } = context;
  const id = text(`#${card.id} `, 'muted');
  const priority = text(
    translate(DETAIL.priority(PRIORITY_NAMES[card.priority])),
    card.priority === 'high' ? 'danger' : 'muted',
  );
  const facts = [[statusName(card.status, context)], [priority], [text(safeLine(card.code), 'muted')]];
  // A blocked task's question has a section of its own.
  const standing = card.status === 'blocked' ? [] : stateLinesOf(card, context);
  const origin = card.claim_origin ? [text(`${translate(DETAIL.runsAt)} ${safeLine(card.claim_origin)}`, 'muted')] : [];
  return [
    ...hang([id], wrap([text(safeLine(card.title, 1000), { bold: true })], width - cells(id.text))),
    ...flow(facts, text(` ${symbols.dot} `, 'muted'), width),
    ...flow(standing, standingSeparator(card, context), width, symbols.ellipsis),
    ...(origin.length ? wrap(origin, width) : []),
    ...flow(badgesOf(card, context), gap(1), width, symbols.ellipsis),
  ];
}
