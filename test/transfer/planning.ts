import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { soundBoard } from '../support/scenes.ts';

export const text = (...lines: string[]) => `${lines.join('\n')}\n`;

/** A board that plans are imported into, from real files. */
export function planning() {
  const board = soundBoard();
  const { person } = board;
  const all = () =>
    core
      .listTasks(person, { allProjects: true, limit: 1000 })
      .items.sort((a, b) => a.id - b.id)
      .map(({ id }) => board.show(id));
  const bring = (content: string | Buffer, { name = 'plan.md', ...options } = {}) => {
    const from = path.join(board.home, name);
    writeFileSync(from, content);
    const result = importTasks(person, { from, name, ...options });
    return { ...result, said: result.warnings.map(({ where, message }) => `${where} ${message}`).join('\n') };
  };
  return {
    ...board,
    all,
    bring,
    task: (start: string) => all().find(({ title }) => title.startsWith(start)),
    /** A line for each task: its title, `/` for an epic, its status, `^` its parent and `<` its prerequisites. */
    outline: () =>
      all().map(({ id, title, epic, status, parent_id, deps }) =>
        [
          `${id} ${title}${epic ? '/' : ''}`,
          status !== 'todo' && `=${status}`,
          parent_id && `^${parent_id}`,
          deps.length && `<${deps.map((on) => on.id)}`,
        ]
          .filter(Boolean)
          .join(' '),
      ),
    ready: () =>
      all()
        .filter(({ status, epic, waiting_on }) => status === 'todo' && !epic && !waiting_on.length)
        .map(({ title }) => title),
  };
}
