import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHOICES } from '../../src/commands/completion/values.ts';
import { addProject } from '../../src/core/index.ts';
import { ROOT, testCli } from '../support/cli.ts';
import { shopBoard } from '../tui/harness.ts';
import { HAS_TMUX, terminalOn } from '../tui/tmux.ts';

async function completing(board, line: string, env = {}) {
  const { data } = await testCli(board.home).json(['completion', 'bash', '--', ...line.split(' ')], { env });
  return data.files ? 'files' : data.candidates.map(({ value }) => value).join(' ');
}

test('commands, flags, values, tasks and projects are offered where they belong', async () => {
  const board = shopBoard();
  const expected = {
    sta: 'status stats',
    'task re': 'remove restore revert ready release reject',
    '--agent ann task deps ': 'add rm list',
    'help task appr': 'approve',
    'task next --l': '--lease --label',
    'task list --status todo,d': 'todo,doing todo,done',
    'task list --status done,d': 'done,doing',
    'task list --status=b': '--status=blocked',
    'task unblock ': '5',
    'task approve --force ': '7 8 4',
    'task show 1': '10 11 12 1',
    'task move 9 r': 'review',
    'task move 9 --after 7': '7',
    'events --after ': '',
    'task add Title --on 7,1': '7,10 7,11 7,12 7,1',
    'project use s': 'shop',
    'task list --project ': 'shop',
    'task list --db other.db --project ': '',
    'import ': 'files',
    'run -- ': 'files',
    'task claim 1 ': '',
    'task claim --nonsense ': '',
    'nonsense ': '',
  };
  for (const [line, values] of Object.entries(expected)) expect.soft(await completing(board, line), line).toBe(values);
  expect(existsSync(path.join(board.home, 'other.db'))).toBe(false);
});

test('a remote or broken board offers no tasks, and no error', async () => {
  const board = shopBoard();
  expect(await completing(board, 'task show ', { T2A_REMOTE: 'elsewhere', T2A_SSH: 'false' })).toBe('');
  writeFileSync(path.join(board.home, 'junk'), 'not a database, but long enough to be read as the start of one');
  expect(await completing(board, 'task show ', { T2A_DB: 'junk' })).toBe('');
});

test('each fixed list is the one that its command accepts', async () => {
  const cli = testCli(shopBoard().home);
  writeFileSync(path.join(cli.home, 'list.md'), '- [ ] One\n');
  const lines = {
    status: 'task move 9 ?',
    '--status': 'task list --status ?',
    '--priority': 'task add x --priority ?',
    '--kind': 'events --kind ?',
    '--lang': 'report --lang ?',
    '--layout': 'board --layout ?',
    '--theme': 'board --theme ?',
    '--review': 'project set shop --review ?',
    '--tools': 'mcp --tools ?',
    'graph --format': 'graph --format ?',
    'export --format': 'export --format ?',
    'import --format': 'import list.md --format ?',
    host: 'setup ?',
    program: 'hook ?',
    shell: 'completion ?',
    'agent|user': 'config set ? x',
  };
  for (const [slot, choices] of Object.entries(CHOICES)) {
    const { stderr } = await cli.text(lines[slot].split(' '));
    expect.soft(stderr, slot).toContain(`${choices.join(', ')}.`);
  }
});

const STARTS = {
  bash: ['bash --norc +o history', 'eval "$(t2a completion bash)"'],
  zsh: ['zsh -f', 'autoload -U compinit; compinit -u -D; eval "$(t2a completion zsh)"'],
  fish: ['fish --no-config', 'set fish_autosuggestion_enabled 0; t2a completion fish | source'],
};

describe.for(Object.entries(STARTS))('in %s', ([shell, [start, load]]) => {
  test.skipIf(!HAS_TMUX || spawnSync(shell, ['--version']).status !== 0)(
    'Tab completes, and runs no text',
    async () => {
      const board = shopBoard();
      const odd = 'my $(touch pwned): "site"';
      addProject(board.as('ann'), { name: odd });
      writeFileSync(path.join(board.home, 'plan.csv'), '');
      const terminal = await terminalOn(board, { PATH: `${path.join(ROOT, 'bin')}:${process.env.PATH}` });
      terminal.run(start);
      terminal.run(`${load}; echo load''ed`);
      await terminal.shows('loaded');
      const completions = {
        't2a ta\tunbl\t\t': 't2a task unblock 5',
        'taskcli task list --proj\tsh\t--status todo,bl\t': 'taskcli task list --project shop --status todo,blocked',
        't2a task list --status=rev\t': 't2a task list --status=review',
        't2a import pl\t': 't2a import plan.csv',
        't2a import ~/pl\t': '/plan.csv',
        't2a export --out=pl\t': 't2a export --out=plan.csv',
      };
      for (const [keys, line] of Object.entries(completions)) {
        terminal.type(keys);
        await terminal.shows(line);
        terminal.type('\x15');
      }
      terminal.type('t2a project use my\t');
      await terminal.shows('site');
      terminal.run(' --json');
      await expect.poll(() => terminal.screen().replaceAll('\n', '')).toContain(`"name":${JSON.stringify(odd)}`);
      expect(existsSync(path.join(board.home, 'pwned'))).toBe(false);
    },
  );
});
