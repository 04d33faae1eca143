import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { cells } from '../../src/tui/text/cells.ts';
import { ROOT } from '../support/cli.ts';
import { appOn, shopBoard } from './harness.ts';

// Development React records a performance entry for every render, and Node keeps them all.
test('the board carries production React, whatever NODE_ENV is when it runs', () => {
  const bundle = readFileSync(path.join(ROOT, 'dist', 'board.js'), 'utf8');
  const has = (mark) => bundle.includes(mark);
  expect(['Minified React error', 'NODE_ENV', 'performance.measure('].filter(has)).toEqual(['Minified React error']);
});

/** The size of the largest Map that `work` adds to. */
function largestMap(work) {
  const { set } = Map.prototype;
  let largest = 0;
  // Not a spy, which would use Maps itself.
  Map.prototype.set = function (key, value) {
    set.call(this, key, value);
    largest = Math.max(largest, this.size);
    return this;
  };
  try {
    work();
  } finally {
    Map.prototype.set = set;
  }
  return largest;
}

// Each cache is given twice as many entries as it may keep. Being exactly full at its largest shows both that the
// entries reached the cache and that it stopped growing.
test('remembered widths are bounded', () => {
  const largest = largestMap(() => {
    for (let n = 0; n < 20_000; n++) cells(`还有 ${n}`);
  });
  expect(largest).toBe(10_000);
});

test('remembered answers are bounded', () => {
  const app = appOn(shopBoard());
  const largest = app.read((queries) =>
    largestMap(() => {
      for (let limit = 0; limit < 4000; limit++) queries.cards('idea', undefined, 1, limit);
    }),
  );
  expect(largest).toBe(2000);
});

test('refreshing prepares no new statements, which a connection would keep for ever', () => {
  const board = shopBoard();
  const app = appOn(board);
  const drawn = vi.fn();
  app.subscribe(drawn);
  const change = (times) => {
    for (let n = 0; n < times; n++) {
      core.addBatch(board.as('ann'), { items: [{ title: `Chore ${n}` }] });
      board.advance(1000);
      app.refresh();
    }
  };
  change(30);
  const prepare = vi.spyOn(Object.getPrototypeOf(app.session.store.database('read').connection), 'prepare');
  drawn.mockClear();
  change(30);
  expect(drawn).toHaveBeenCalledTimes(30);
  expect(prepare.mock.calls).toEqual([]);
});
