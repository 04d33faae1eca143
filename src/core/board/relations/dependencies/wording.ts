import type { Status, Task } from '../../../base/model.ts';
import { type Hint, hint, step } from '../../../base/text/hint.ts';
import { idList, type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';
import { plainLine } from '../../../base/text/plain.ts';
import { timeLeft } from '../../../base/text/time.ts';

// Why a dependency cannot be added or removed.

type Name = number | string;

const named = (name: Name): string => (typeof name === 'number' ? `#${name}` : name);

function nesting(nested: readonly [Name, Name][]): Phrase {
  const pairs = nested.slice(0, 4).map((pair) => pair.map(named));
  return phrase(
    `The loop has ${pairs.map(([child, parent]) => `${child} under ${parent}`).join(', ')}: a parent waits on its children, and they wait on its prerequisites.`,
    `${pairs.map(([child, parent]) => `${child} 在 ${parent} 之下`).join('，')}：父任务等待其子任务，子任务又等待父任务的前置任务。`,
  );
}

export const cycle = (names: readonly Name[], nested: readonly [Name, Name][] = []): Wording => {
  const shown = names.length > 9 ? [...names.slice(0, 5), '…', ...names.slice(-3)] : names;
  const chain = shown.map(named).join(' → ');
  return wording(
    `That would make a task wait on itself: ${chain}.`,
    `这会让任务等待它自己：${chain}。`,
    nested.length > 0
      ? nesting(nested)
      : phrase(
          'Check the direction: a task depends on what must be finished first.',
          '请检查方向：任务依赖的是必须先完成的任务。',
        ),
  );
};

const listDeps = (id: number): Hint =>
  hint('See its prerequisites with {0}.', '可用 {0} 查看其前置任务。', step('task dep list', [id]));

export const edgeExists = (id: number, on: number): Wording =>
  wording(`#${id} already depends on #${on}.`, `#${id} 已经依赖 #${on}。`, listDeps(id));

export const noSuchEdge = (id: number, on: number): Wording =>
  wording(`#${id} does not depend on #${on}.`, `#${id} 并不依赖 #${on}。`, listDeps(id));

export const claimed = ({ id, assignee, lease_until }: Task, now: number): Phrase => {
  const left = lease_until === null ? undefined : timeLeft(lease_until - now);
  return phrase(
    `#${id} is held by ${assignee} (${left ? `${left.en} left` : 'no lease'}).`,
    `#${id} 正由 ${assignee} 持有（${left ? `剩余 ${left.zh}` : '无租约'}）。`,
  );
};

export const reserved = ({ id, assignee }: Task): Phrase =>
  phrase(`#${id} is reserved for ${assignee}.`, `#${id} 已预留给 ${assignee}。`);

export const waits = ({ id, waiting_on }: Task): Phrase =>
  phrase(`#${id} waits on ${idList(waiting_on)}.`, `#${id} 正在等待 ${idList(waiting_on)}。`);

/** What a task waits on, by the kind of link. */
export interface Awaited {
  prerequisites: number[];
  children: number[];
  inherited: [ancestor: number, prerequisites: number[]][];
}

export function waitsBecause(id: number, { prerequisites, children, inherited }: Awaited): Phrase {
  const parts = [
    ...(prerequisites.length > 0 ? [phrase(idList(prerequisites), ` ${idList(prerequisites)}`)] : []),
    ...(children.length > 0
      ? [
          phrase(
            `its ${children.length > 1 ? 'children' : 'child'} ${idList(children)}`,
            `其子任务 ${idList(children)}`,
          ),
        ]
      : []),
    ...inherited.map(([ancestor, ids]) =>
      phrase(`${idList(ids)} as part of #${ancestor}`, `上级任务 #${ancestor} 的前置任务 ${idList(ids)}`),
    ),
  ];
  return phrase(
    `#${id} waits on ${parts.map(({ en }) => en).join(', and on ')}.`,
    `#${id} 正在等待${parts.map(({ zh }) => zh).join('，以及')}。`,
  );
}

export const leftWaiting = (ids: readonly number[]): Hint =>
  hint(
    `${idList(ids)} now ${ids.length > 1 ? 'wait' : 'waits'} on work that will never be finished: see {0}.`,
    `${idList(ids)} 正在等待不会再完成的任务：请查看 {0}。`,
    step('task why', ids.slice(0, 1)),
  );

export const claimable = ({ id }: Task): Phrase => phrase(`#${id} is ready to claim.`, `#${id} 已就绪，可以认领。`);

export const paused = ({ id }: Task, pause: Phrase): Phrase =>
  phrase(`#${id} cannot be claimed during the pause. ${pause.en}`, `暂停期间无法认领 #${id}。${pause.zh}`);

export const abandoned = ({ id }: Task): Phrase =>
  phrase(
    `#${id} was archived unfinished: reopen it, or remove the dependency on it.`,
    `#${id} 未完成就被存档：请重新打开它，或移除对它的依赖。`,
  );

export function inStatus({ id, status, blocked_reason }: Task): Phrase {
  const question = plainLine(blocked_reason, 200);
  const sentences: Record<Status, Phrase> = {
    idea: phrase('is still an idea: move it to todo.', '仍在灵感区：请将其移至待办。'),
    todo: phrase('is in todo.', '在待办中。'),
    doing: phrase('is in doing with no holder: claim it by its id.', '处于进行中但无人持有：请按编号认领。'),
    blocked: question ? phrase(`is blocked: ${question}`, `已阻塞：${question}`) : phrase('is blocked.', '已阻塞。'),
    review: phrase('is waiting for review.', '正待验收。'),
    done: phrase('is done.', '已完成。'),
    archive: phrase('is archived.', '已存档。'),
  };
  return phrase(`#${id} ${sentences[status].en}`, `#${id} ${sentences[status].zh}`);
}

export function withFindings({ en, zh }: Phrase, findings: string): Phrase {
  const said = plainLine(findings, 200);
  return phrase(`Review: ${en}${said ? `: ${said}` : '.'}`, `评审：${zh}${said ? `：${said}` : '。'}`);
}

export const doubt = (line: string): Phrase => phrase(`Doubt: ${line}`, `疑点：${line}`);
