import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { actingOn } from './acting.ts';

test('the Markdown parser is loaded only when a task is opened', () => {
  const required = createRequire(import.meta.url);
  const loaded = () => required.resolve('markdown-it') in required.cache;
  const ui = actingOn(7);
  expect(loaded()).toBe(false);
  ui.press('f');
  expect(ui.screen()).toContain('Rotate the token on every use');
  expect(loaded()).toBe(true);
});
