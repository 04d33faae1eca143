import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FIELDS } from '../../src/core/data/transfer/snapshot/format.ts';
import { TABLES } from '../../src/core/data/transfer/snapshot/tables.ts';
import * as core from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { LEASE, rawDatabase, soundBoard } from '../support/scenes.ts';
import { exported } from './exporting.ts';

function bigBoard() {
  const board = soundBoard();
  for (let n = 0; n < 8; n++) board.add({ content: `"长"\n${'x'.repeat(200_000)}` });
  return board;
}

test('every table and column of the schema is exported or worked out from those that are, but for the live runners and landers', () => {
  const board = soundBoard();
  board.add();
  const db = rawDatabase(board.path);
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  expect(tables.sort()).toEqual(
    [...Object.values(TABLES).map(({ name }) => name), 'task_counts', 'sqlite_sequence', 'runners', 'landers'].sort(),
  );
  for (const [type, { name: table }] of Object.entries(TABLES)) {
    const columns = db.prepare('SELECT name FROM pragma_table_info(?)').pluck().all(table);
    const fields = FIELDS[type].map(([name]) => name);
    const expected = {
      tasks: [...fields, 'waiting', 'children', 'open_children', 'inherits', 'wakes_at'],
      trash: ['id', 'project_id', 'code', 'removed_at', 'task'],
    };
    expect(columns.sort(), table).toEqual((expected[table] ?? fields).sort());
  }
});

test('an export writes nothing, even over a lapsed lease', () => {
  const board = soundBoard();
  board.held();
  const before = exported(board);
  board.advance(2 * LEASE);
  core.saveExport(board.person, { out: path.join(board.home, 'out.jsonl'), allProjects: true });
  expect(exported(board)).toBe(before);
});

test('it shows one moment, while others go on writing', () => {
  const board = bigBoard();
  const before = exported(board);
  const { chunks, close } = core.openExport(board.person, { allProjects: true });
  let text = '';
  for (const chunk of chunks) {
    text += chunk;
    core.addTask(board.ann, { title: 'Meanwhile' });
  }
  close();
  expect(text).toBe(before);
  expect(exported(board)).toContain('Meanwhile');
});

test('stdout, --json and --out hold the same text', async () => {
  const board = bigBoard();
  const cli = testCli(board.home);
  const text = exported(board, {});
  const summary = { format: 'jsonl', project: 'default', tasks: 8, projects_left_out: 0, dependencies_left_out: 0 };
  const file = path.join(board.home, 'out', 't2a-project-1.jsonl');
  expect(await cli.text(['export'])).toEqual({ exit: 0, stderr: '', stdout: text });
  expect(await cli.json(['export'])).toEqual({ exit: 0, stderr: '', ok: true, data: { ...summary, text } });
  const { data } = await cli.json(['export', '--out', 'out/']);
  expect(data).toEqual({ ...summary, path: file, bytes: Buffer.byteLength(text) });
  expect(readFileSync(file, 'utf8')).toBe(text);
  expect((await cli.json(['export', '--out', 'Tasks.CSV'])).data.format).toBe('csv');
  expect((await cli.json(['export', '--out', board.path])).error.code).toBe('EXISTS');
  expect((await cli.json(['export', '--format', 'xml'])).error.code).toBe('USAGE');
});

test('a reader that leaves early is no error', async () => {
  const { child, ended } = testCli(bigBoard().home).start(['export']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await ended).toMatchObject({ exit: 0, stderr: '' });
});

test('a failure half way still gives one document, and keeps the old file', async () => {
  const board = bigBoard();
  const cli = testCli(board.home);
  rawDatabase(board.path).exec("UPDATE events SET data = '{' WHERE id = 5");
  expect(await cli.json(['export'])).toMatchObject({ exit: 1, ok: false, error: { code: 'ERROR' } });
  writeFileSync(path.join(board.home, 'old.jsonl'), '{"t2a":1}');
  expect((await cli.json(['export', '--out', 'old.jsonl'])).ok).toBe(false);
  expect(readdirSync(board.home).filter((name) => name.startsWith('old'))).toEqual(['old.jsonl']);
  expect(readFileSync(path.join(board.home, 'old.jsonl'), 'utf8')).toBe('{"t2a":1}');
});

test('an export of one project says what it leaves out', async () => {
  const board = soundBoard();
  const first = board.add();
  core.addProject(board.person, { name: 'other' });
  board.add({ project: 'other', title: 'Elsewhere', dependsOn: [first] });
  const { stdout, stderr } = await testCli(board.home).text(['export']);
  expect(stdout).not.toMatch(/Elsewhere|"dependency"/);
  expect(stderr).toContain('1 other project and 1 dependency');
  expect(exported(board)).toContain('{"type":"dependency","task_id":2,"depends_on_id":1,');
});

test.each(['600', '666'])('a file that is replaced keeps its mode of %s', (mode) => {
  const { person, add, home, workspace } = soundBoard();
  add();
  const files = [path.join(home, 'out.jsonl'), workspace.configPath];
  for (const file of files) {
    writeFileSync(file, file === files[0] ? '' : '{}');
    chmodSync(file, mode);
  }
  core.saveExport(person, { out: files[0] });
  core.setConfig(person, files[1], { key: 'user', name: 'ann' });
  expect(files.map((file) => (statSync(file).mode & 0o777).toString(8))).toEqual([mode, mode]);
});

test("--out replaces an earlier export or report, and never a file of the user's", () => {
  const { ann, add, home } = soundBoard();
  add();
  const out = path.join(home, 'out');
  const saves = [
    () => core.saveExport(ann, { out }),
    () => core.saveExport(ann, { out, format: 'csv' }),
    ...['en', 'zh'].flatMap((lang) => [undefined, 1].map((task) => () => core.saveReport(ann, { out, lang, task }))),
  ];
  for (const save of saves) {
    writeFileSync(out, '# My notes\n');
    expect(save).toThrow('must not be replaced');
    expect(readFileSync(out, 'utf8')).toBe('# My notes\n');
    writeFileSync(out, '');
    expect(save().bytes).toBe(save().bytes);
  }
});
