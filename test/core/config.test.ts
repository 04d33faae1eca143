import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { outcome, soundBoard } from '../support/scenes.ts';

it('is empty until set, keeps unknown keys, and records each change', () => {
  const { ann, workspace, events } = soundBoard();
  const path = workspace.configPath;
  expect(core.readConfig(path)).toEqual({ agent: '', agentAliases: {}, user: '' });
  writeFileSync(path, '{"theirs": {"a": [1]}}');
  core.setConfig(ann, path, { key: 'agent', name: 'bot' });
  core.setAlias(ann, path, { wrong: 'bto', right: 'bot' });
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    theirs: { a: [1] },
    agent: 'bot',
    agentAliases: { bto: 'bot' },
  });
  expect(events().map(({ kind }) => kind)).toEqual(['config.set', 'config.set']);
});

it.each(['{"agent": ', '[]', '{"agent": 7}', '{"agentAliases": {"a": 1}}'])(
  'reports %s, and does not replace it',
  (text) => {
    const { ann, workspace, events } = soundBoard();
    const path = workspace.configPath;
    writeFileSync(path, text);
    expect(refusal(() => core.readConfig(path))).toMatchObject({ code: 'STORAGE', details: { path } });
    expect(outcome(() => core.setConfig(ann, path, { key: 'user', name: 'ann' }))).toBe('STORAGE');
    expect([readFileSync(path, 'utf8'), events()]).toEqual([text, []]);
  },
);
