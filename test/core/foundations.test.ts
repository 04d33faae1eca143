import { expect, onTestFinished, test, vi } from 'vitest';
import { blockersOf, blockerTest, dependentsWhere, inLandingOrder } from '../../src/core/board/queue/foundations.ts';
import { peek } from '../../src/core/board/transaction.ts';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { rawDatabase } from '../support/scenes.ts';

const SIZE = 40;

/** Two finished epics, the second waiting on the first, all of whose children wait to land. */
function twoPhases() {
  const board = testBoard();
  const ann = board.as('ann');
  const phase = (dependsOn: number[]) => {
    const epic = core.addTask(ann, { title: 'Phase', epic: true, dependsOn }).id;
    const children = Array.from({ length: SIZE }, () => core.addTask(ann, { title: 'Step', parent: epic }).id);
    for (const id of children) core.doneTask(ann, { id });
    return { epic, children };
  };
  const first = phase([]);
  const second = phase([first.epic]);
  const raw = rawDatabase(board.path);
  raw.exec("UPDATE tasks SET pending_commit = 'abc', landing = 'waiting' WHERE NOT epic");
  return { ann, raw, first: first.children, second: second.children };
}

test('one epic that waits on another costs a few indexed reads a task, not one for each pair', () => {
  const { ann, raw, first, second } = twoPhases();
  peek(ann, ({ db }) => {
    const spies = [vi.spyOn(db, 'get'), vi.spyOn(db, 'column')];
    onTestFinished(() => void vi.restoreAllMocks());
    expect(inLandingOrder(db, second)).toEqual([...first, ...second]);
    expect([...first, ...second].filter(blockerTest(db))).toEqual(second);
    expect(blockersOf(db, second[0])).toEqual(first);
    expect(dependentsWhere(db, first, "landing = 'waiting'")).toEqual(second);

    const statements = spies.flatMap((spy) => spy.mock.calls);
    expect(statements.length).toBeLessThan(SIZE * 16);
    const plans = statements.flatMap(([sql, ...params]) => raw.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(...params));
    expect(plans.filter(({ detail }) => /^SCAN (?!reached|json_each)|AUTOMATIC/.test(detail))).toEqual([]);
  });
});
