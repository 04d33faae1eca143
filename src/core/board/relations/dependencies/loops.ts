/**
 * The one rule about deadlocks. Each task has two moments, its start and its finish, and:
 *
 * - its finish waits on its start, and on each child's finish
 * - its start waits on each prerequisite's finish, and on its parent's start
 *
 * The links deadlock exactly when some moment waits on itself. `cycles.ts` asks this of the board, and this file of
 * links in memory.
 */
import { T2aError } from '../../../base/errors.ts';
import * as say from './wording.ts';

/** A moment is encoded as one number, so that it can be the key of a map. */
export const startOf = (task: number): number => task * 2;
export const finishOf = (task: number): number => task * 2 + 1;
export const taskAt = (moment: number): number => Math.floor(moment / 2);
export const isStart = (moment: number): boolean => moment % 2 === 0;

export interface Loop<Node = number> {
  /** Each task in this list waits on the next. The first is also the last. */
  cycle: Node[];
  /** The steps of the cycle that are between a child and its parent. */
  nested: [child: Node, parent: Node][];
}

/** `moments` each wait on the next, and the first is also the last. */
export function loopThrough<Node>(moments: readonly number[], nodeOf: (task: number) => Node): Loop<Node> {
  const loop: Loop<Node> = { cycle: [nodeOf(taskAt(moments[0] ?? 0))], nested: [] };
  for (const [index, to] of moments.slice(1).entries()) {
    const from = moments[index] ?? 0;
    if (!isStart(from) && isStart(to)) continue;
    const [waiter, awaited] = [nodeOf(taskAt(from)), nodeOf(taskAt(to))];
    loop.cycle.push(awaited);
    if (isStart(from) === isStart(to)) loop.nested.push(isStart(from) ? [waiter, awaited] : [awaited, waiter]);
  }
  return loop;
}

export function loopError({ cycle, nested }: Loop<number | string>): T2aError {
  return new T2aError('INVALID_DEP', say.cycle(cycle, nested), { cycle });
}

export interface Links<Node> {
  prerequisites: ReadonlyMap<Node, readonly Node[]>;
  /** Each child's parent. */
  parents: ReadonlyMap<Node, Node>;
}

/** `from` depends on `to`, or is its child. */
export interface Link<Node> {
  kind: 'dependency' | 'parent';
  from: Node;
  to: Node;
}

/** What each moment waits on. Tasks are numbered by their place in `nodes`. */
function momentsOf<Node>({ prerequisites, parents }: Links<Node>): { nodes: Node[]; waits: number[][] } {
  const numbers = new Map<Node, number>();
  const waits: number[][] = [];
  const numberOf = (node: Node): number => {
    const number = numbers.get(node) ?? numbers.size;
    if (number === numbers.size) waits.push([], [startOf(number)]);
    numbers.set(node, number);
    return number;
  };
  const add = (from: number, to: number): unknown => waits[from]?.push(to);
  for (const [node, awaited] of prerequisites) {
    const start = startOf(numberOf(node));
    for (const other of awaited) add(start, finishOf(numberOf(other)));
  }
  for (const [child, parent] of parents) {
    add(startOf(numberOf(child)), startOf(numberOf(parent)));
    add(finishOf(numberOf(parent)), finishOf(numberOf(child)));
  }
  return { nodes: [...numbers.keys()], waits };
}

/**
 * Calls `onLoop` with one link of each deadlock, and a way to list that loop. Without those links there is none.
 * The link is a dependency, unless the loop has only parents. The walk has its own stack, so any length is safe.
 */
export function forEachDeadlock<Node>(
  links: Links<Node>,
  onLoop: (link: Link<Node>, loop: () => Loop<Node>) => void,
): void {
  const { nodes, waits } = momentsOf(links);
  const nodeOf = (task: number): Node => nodes[task] as Node;
  /** For each moment, how many of its waits have been dealt with: found to close no loop, or dropped. */
  const passed = waits.map(() => 0);
  const orphans = new Set<number>();
  const stack: number[] = [];
  const placeInStack = new Map<number, number>();
  const nextOf = (moment: number): number | undefined => waits[moment]?.[passed[moment] ?? 0];
  const pass = (moment: number): void => {
    passed[moment] = (passed[moment] ?? 0) + 1;
  };
  const childIn = (from: number, to: number): number => taskAt(isStart(from) ? from : to);
  const isDependency = (from: number): boolean => isStart(from) && !isStart(nextOf(from) ?? 0);

  const breakLoop = (first: number): void => {
    let place = stack.length - 1;
    while (place >= first && !isDependency(stack[place] ?? 0)) place--;
    const kind = place < first ? 'parent' : 'dependency';
    if (place < first) place = stack.length - 1;
    const from = stack[place] ?? 0;
    const to = nextOf(from) ?? 0;
    const [one, other] = isStart(from) ? [from, to] : [to, from];
    onLoop({ kind, from: nodeOf(taskAt(one)), to: nodeOf(taskAt(other)) }, () =>
      loopThrough([...stack.slice(first), stack[first] ?? 0], nodeOf),
    );
    if (kind === 'parent') orphans.add(childIn(from, to));
    pass(from);
    for (const moment of stack.splice(place + 1)) placeInStack.delete(moment);
  };

  for (const root of waits.keys()) {
    placeInStack.set(root, stack.push(root) - 1);
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const next = nextOf(top);
      if (next === undefined) placeInStack.delete(stack.pop() ?? 0);
      else if (nextOf(next) === undefined || (isStart(top) === isStart(next) && orphans.has(childIn(top, next)))) {
        pass(top);
      } else if (placeInStack.has(next)) breakLoop(placeInStack.get(next) ?? 0);
      else placeInStack.set(next, stack.push(next) - 1);
    }
  }
}
