/** Why a dependency cannot be added or removed. */
import { type Phrase, phrase, type Wording, wording } from './phrase.ts';

export const cycle = (names: readonly (number | string)[]): Wording => {
  const shown = names.length > 9 ? [...names.slice(0, 5), '…', ...names.slice(-3)] : names;
  const chain = shown.map((name) => (typeof name === 'number' ? `#${name}` : name)).join(' → ');
  return wording(
    phrase(`That would make a task wait on itself: ${chain}.`, `这会让任务等待它自己：${chain}。`),
    phrase(
      'Check the direction: a task depends on what must be finished first.',
      '请检查方向：任务依赖的是必须先完成的任务。',
    ),
  );
};

const listDeps = (id: number): Phrase =>
  phrase(
    `See its prerequisites with \`t2a task dep list ${id}\`.`,
    `可用 \`t2a task dep list ${id}\` 查看其前置任务。`,
  );

export const edgeExists = (id: number, on: number): Wording =>
  wording(phrase(`#${id} already depends on #${on}.`, `#${id} 已经依赖 #${on}。`), listDeps(id));

export const noSuchEdge = (id: number, on: number): Wording =>
  wording(phrase(`#${id} does not depend on #${on}.`, `#${id} 并不依赖 #${on}。`), listDeps(id));
