import { expect, test, vi } from 'vitest';
import { actingOn } from './acting.ts';

const loaded = vi.hoisted(() => vi.fn());
vi.mock('../../src/tui/screens/review/syntax/main.ts', () => {
  loaded();
  return { highlight: () => new Map() };
});

test('the highlighter is loaded only when a review is opened', async () => {
  const ui = actingOn(4);
  expect(ui.screen()).toContain('Review');
  await vi.dynamicImportSettled();
  expect(loaded).not.toHaveBeenCalled();
  ui.press('V');
  await expect.poll(() => ui.app.top.state.changes).toBeDefined();
  expect(loaded).toHaveBeenCalledOnce();
});
