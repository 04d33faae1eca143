import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { tempFolder } from '../support/board.ts';
import { actingOn } from './acting.ts';
import { KEY } from './harness.ts';

/** Presses E on #7 with a shell script for an editor. `meanwhile` runs before the board gets the terminal back. */
async function edit(script, meanwhile = (_claude) => {}) {
  const [drafts, editor] = [tempFolder(), path.join(tempFolder(), 'my editor.sh')];
  writeFileSync(editor, script);
  const ui = actingOn(7, { width: 120, env: { EDITOR: `sh '${editor}'`, TMPDIR: drafts } });
  const { suspendFor } = ui.app.terminal;
  await new Promise((returned) => {
    vi.spyOn(ui.app.terminal, 'suspendFor').mockImplementationOnce(async (work) => {
      await suspendFor(work);
      meanwhile(ui.board.as('claude'));
      setImmediate(returned);
    });
    ui.press('E');
  });
  const draft = () => path.join(drafts, readdirSync(drafts)[0] ?? 'none', 'task-7.md');
  return { ...ui, draft };
}

const WRITES = 'echo mine > "$1"';

test('saves the content and removes the draft; a heartbeat or a new priority is no conflict', async () => {
  const ui = await edit(WRITES, (claude) => {
    core.heartbeatTask(claude, { id: 7 });
    core.updateTask(claude, { id: 7, priority: 'high' });
  });
  expect(ui.task()).toMatchObject({ content: 'mine\n', priority: 'high' });
  expect(existsSync(ui.draft())).toBe(false);
});

test('changed content is a conflict that keeps the draft, says where, and can be overridden', async () => {
  const ui = await edit(WRITES, (claude) => core.updateTask(claude, { id: 7, content: 'theirs' }));
  await ui.shows(/Someone else changed the content[\s\S]*Your draft/);
  expect(ui.task().content).toBe('theirs');
  expect(readFileSync(ui.draft(), 'utf8')).toBe('mine\n');
  ui.press('y');
  expect(ui.task().content).toBe('mine');
});

test('a deleted task can be restored with the draft', async () => {
  const ui = await edit(WRITES, (claude) => core.removeTask(claude, { id: 7, confirmed: true }));
  await ui.shows('restore it and save');
  ui.press('y');
  expect(ui.task().content).toBe('mine\n');
});

test('an editor that fails saves nothing, and its draft stays', async () => {
  const ui = await edit(`${WRITES}; exit 3`);
  await ui.shows('Your draft');
  ui.press(KEY.escape);
  expect(ui.task().revision).toBe(1);
  expect(readFileSync(ui.draft(), 'utf8')).toBe('mine\n');
});

test('an untouched draft changes nothing', async () => {
  const ui = await edit('true');
  await ui.shows('The content is unchanged.');
  expect(ui.task().revision).toBe(1);
  expect(existsSync(ui.draft())).toBe(false);
});
