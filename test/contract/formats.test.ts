/** Data keeps opening. Each format has a database, and each export version a file, written by the release that brought it. */
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LAST_TIME, LIMITS } from '../../src/core/base/model.ts';
import { LEASE, TIME } from '../../src/core/data/transfer/snapshot/fields.ts';
import { CURRENT, VERSIONS } from '../../src/core/data/transfer/snapshot/versions/index.ts';
import { FORMAT } from '../../src/core/store/database/format.ts';
import { MIGRATIONS } from '../../src/core/store/database/migrations/index.ts';
import { connect } from '../../src/core/store/database/native.ts';
import { ROOT, testCli } from '../support/cli.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { rawDatabase, schemaOf } from '../support/scenes.ts';
import { fillBoard } from './tours/index.ts';

/** The digest of each released fixture. `npm run freeze` never writes one that is listed here. */
const RELEASED = {
  'format-1.db': '2a7137d2515b19e5',
  'format-1.json': '1e2cd9d944b17714',
  'export-1.jsonl': '67ef18e699bee4d3',
  'format-1-branches.db': '55986db4b813abf6',
  'export-1-branches.jsonl': '756d6a6e4608afdc',
  'format-2.db': 'fb4cd4665e25b1f4',
  'format-2.json': 'e993a7a7f5ed51ba',
  'export-2.jsonl': '5858503488c8e5d0',
  'format-3.db': 'c969dbc303b19c23',
  'format-3.json': 'cd0e05ec298b5fbf',
  'export-3.jsonl': '5253ef85ae1d7ec7',
};
/** The digest of each released export version's table of fields. */
const RELEASED_VERSIONS = ['c1fc670ba6d4b06b', '2f4cf96a0b75bc05', '314354cf81a8b761'];

const FIXTURES = path.join(ROOT, 'test', 'fixtures');
const fixture = (format, extension) => path.join(FIXTURES, `format-${format}.${extension}`);
const exportFixture = (version) => path.join(FIXTURES, `export-${version}.jsonl`);
const mayRecord = (file) => process.env.npm_lifecycle_event === 'freeze' && !(path.basename(file) in RELEASED);
const digest = (data) => createHash('sha256').update(data).digest('hex').slice(0, 16);
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

const COLUMNS = `SELECT t.name AS "table", c.name, c.dflt_value AS fallback
  FROM pragma_table_list t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'`;
const columnsOf = (db) => db.prepare(COLUMNS).all();

/** Leaves out null, and the column's default. */
function valuesOf(db, { table, name, fallback = null }) {
  const sql = `SELECT "${name}" FROM ${table} WHERE "${name}" NOT NULL AND "${name}" IS NOT ${fallback}`;
  return db.prepare(sql).pluck().all();
}

const recordsIn = (text) =>
  text
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));

async function contentsOf(cli) {
  const data = async (line) => (await cli.json(line.split(' '))).data;
  const briefs = [];
  for (const { id } of await data('task list --all-projects')) {
    // A lander is shown only while it keeps reporting, so it would be gone by the time that the fixture is read.
    const { lander: _lander, ...brief } = await data(`task show ${id}`);
    briefs.push(brief);
  }
  return {
    projects: await data('project list'),
    briefs,
    output: await data('task output 2'),
    events: await data('events --after 0 --limit 1000'),
  };
}

function opened(format) {
  const cli = testCli();
  copyFileSync(fixture(format, 'db'), cli.path);
  return cli;
}

/** The columns that a format added, and that its fixture has no value in. */
function emptyColumnsOf(format) {
  const [before, db] = [format - 1, format].map((one) => rawDatabase(opened(one).path));
  const nameOf = ({ table, name }) => `${table}.${name}`;
  const old = columnsOf(before).map(nameOf);
  const added = columnsOf(db).filter((column) => !old.includes(nameOf(column)));
  return added.filter((column) => valuesOf(db, column).length === 0).map(nameOf);
}

async function recordCurrentFormat() {
  const cli = testCli();
  await fillBoard(cli);
  const db = rawDatabase(cli.path);
  // Takes out the name and folders of the machine that recorded it.
  const machine = { origin: `${os.hostname()}:${cli.home}`, home: cli.home };
  for (const { table, name } of columnsOf(db)) {
    const scrubbed = `replace(replace("${name}", @origin, 'host:/shop'), @home, '/shop')`;
    if (name === 'host') db.exec(`UPDATE ${table} SET host = 'host'`);
    else if (valuesOf(db, { table, name }).some((value) => String(value).includes(cli.home)))
      db.prepare(`UPDATE ${table} SET "${name}" = ${scrubbed} WHERE instr("${name}", @home)`).run(machine);
  }
  db.exec("UPDATE landers SET name = 'lander-1@host'");
  rmSync(fixture(FORMAT, 'db'), { force: true });
  db.prepare('VACUUM INTO ?').run(fixture(FORMAT, 'db'));
  writeFileSync(fixture(FORMAT, 'json'), `${JSON.stringify(await contentsOf(opened(FORMAT)), null, 1)}\n`);
}

test("a new database has the schema of the current format's fixture", { timeout: 600_000 }, async () => {
  const fresh = testCli();
  await fresh.json(['task', 'add', 'one']);
  const file = fixture(FORMAT, 'db');
  const isStale = () => !existsSync(file) || String(schemaOf(opened(FORMAT).path)) !== String(schemaOf(fresh.path));
  if (mayRecord(file) && (isStale() || emptyColumnsOf(FORMAT).length > 0)) await recordCurrentFormat();
  expect(schemaOf(fresh.path)).toEqual(schemaOf(opened(FORMAT).path));
});

test.for(Object.entries(RELEASED))('%s is as it was released', ([name, released]) => {
  expect(digest(readFileSync(path.join(FIXTURES, name)))).toBe(released);
});

test.for(upTo(FORMAT))("the migrations up to format %i give its fixture's schema, byte for byte", (format) => {
  // Zero stands for an empty file, and the others for the generations of TaskToAgent's database.
  for (const generation of [0, 1, 2, 3]) {
    const file = testCli().path;
    if (generation) writeOriginalDatabase(file, generation);
    const db = connect(file);
    onTestFinished(() => db.close());
    db.exec('PRAGMA foreign_keys = OFF; BEGIN');
    for (const migration of MIGRATIONS.slice(0, format)) migration(db, 0);
    db.exec('COMMIT');
    expect(schemaOf(file)).toEqual(schemaOf(opened(format).path));
  }
});

test.for([
  ['store/database/migrations', ['store/database/sql.ts', 'store/database/counters.ts']],
  ['data/transfer/snapshot/versions', ['data/transfer/snapshot/fields.ts']],
])('%s imports no code that follows the newest format', ([folder, allowed]) => {
  const core = path.join(ROOT, 'src', 'core');
  const files = readdirSync(path.join(core, folder), { recursive: true }).filter((name) => name.endsWith('.ts'));
  const imported = files.flatMap((name) =>
    [...readFileSync(path.join(core, folder, name), 'utf8').matchAll(/from '(.+)'/g)].map(([, target]) =>
      path.posix.join(folder, path.dirname(name), target),
    ),
  );
  expect(new Set(imported.filter((target) => !target.startsWith(`${folder}/`)))).toEqual(new Set(allowed));
});

test.for(upTo(FORMAT))('format %i opens whole, and work goes on', async (format) => {
  const cli = opened(format);
  const held = JSON.parse(readFileSync(fixture(format, 'json'), 'utf8'));
  const { events, ...rest } = await contentsOf(cli);
  expect({ ...rest, events: events.slice(0, held.events.length) }).toMatchObject(held);
  expect((await cli.json(['doctor'])).exit).toBe(0);

  const { id, claim_id } = held.briefs.find(({ status }) => status === 'doing');
  expect((await cli.json(['task', 'claim', String(id)])).exit).toBe(3);
  expect((await cli.json(['task', 'restore', '6'])).data).toMatchObject({ title: 'Mistake', waiting_on: [id] });
  expect((await cli.json(['task', 'done', String(id), '--claim', claim_id])).data.unblocked).toEqual([6]);
  const lastId = Math.max(...held.events.map(({ task_id }) => task_id ?? 0));
  expect((await cli.json(['task', 'add', 'New'])).data.id).toBe(lastId + 1);
});

test.for(upTo(RELEASED_VERSIONS.length))('export version %i has the fields that it was released with', (version) => {
  const samples = [-1, 0, 0.5, 1e14, 1e15, 2 ** 53, '', ' ', '-x', 'x', true, null, [], [''], {}];
  const fields = Object.entries(VERSIONS[version - 1]).flatMap(([type, kinds]) =>
    Object.entries(kinds).map(([name, { fallback, accepts, expected }]) => {
      const choices = expected.en.match(/^one of (.*)/)?.[1];
      return { type, name, fallback, choices, accepted: samples.filter((sample) => accepts(sample)) };
    }),
  );
  expect(digest(JSON.stringify(fields))).toBe(RELEASED_VERSIONS[version - 1]);
});

test('the current export version is the last, keeps every older field, and has a fallback for each newer one', () => {
  expect(VERSIONS.at(-1)).toBe(CURRENT);
  for (const [type, fields] of VERSIONS.flatMap(Object.entries)) {
    expect(Object.keys(CURRENT[type])).toEqual(expect.arrayContaining(Object.keys(fields)));
    const required = Object.keys(CURRENT[type]).filter((name) => CURRENT[type][name].fallback === undefined);
    expect(Object.keys(fields)).toEqual(expect.arrayContaining(required));
  }
});

test('the export accepts the longest lease and the latest time that a board can store', () => {
  expect([LEASE.accepts(LIMITS.leaseMs), TIME.accepts(LAST_TIME)]).toEqual([true, true]);
});

test.for(upTo(VERSIONS.length))('export version %i imports whole', async (version) => {
  const exportOf = async (cli) => (await cli.text(['export', '--all-projects'])).stdout;
  const file = exportFixture(version);
  if (version === VERSIONS.length && mayRecord(file)) writeFileSync(file, await exportOf(opened(FORMAT)));
  const cli = testCli();
  expect((await cli.json(['import', file])).exit).toBe(0);
  // A record of an older version keeps each value, and may gain the fields that its migration would give it.
  const held = recordsIn(readFileSync(file, 'utf8'));
  const wanted = version === VERSIONS.length ? held : held.map((record) => expect.objectContaining(record));
  expect(recordsIn(await exportOf(cli))).toEqual(expect.arrayContaining(wanted));
  expect((await cli.json(['doctor'])).exit).toBe(0);
});

test.for(upTo(FORMAT).slice(1))("format %i's fixture has a value in each column that it added", (format) => {
  expect(emptyColumnsOf(format), 'give these a value in a tour, and run `npm run freeze`').toEqual([]);
});

test.for(upTo(VERSIONS.length).slice(1))("version %i's fixture has a value in each field that it added", (version) => {
  const records = recordsIn(readFileSync(exportFixture(version), 'utf8'));
  const hasValue = (type, name, { fallback }) =>
    records.some((record) => record.type === type && (record[name] ?? fallback) !== fallback);
  const empty = Object.entries(VERSIONS[version - 1]).flatMap(([type, fields]) =>
    Object.entries(fields)
      .filter(([name, kind]) => !VERSIONS[version - 2][type]?.[name] && !hasValue(type, name, kind))
      .map(([name]) => `${type}.${name}`),
  );
  expect(empty).toEqual([]);
});

test('the newest fixtures name no host or folder of the machine that recorded them', () => {
  const db = rawDatabase(opened(FORMAT).path);
  const columns = columnsOf(db);
  const text = [
    ...columns.flatMap((column) => valuesOf(db, column)),
    ...[fixture(FORMAT, 'json'), exportFixture(VERSIONS.length)].map((file) => readFileSync(file, 'utf8')),
  ].join('\n');
  const found = (pattern) => [...new Set(text.match(pattern))];
  const hosts = columns.filter(({ name }) => name === 'host').flatMap((column) => valuesOf(db, column));
  expect(new Set([...hosts, ...found(/[\w.-]+(?=:\/(?!\/))|(?<="host": ?")[^"]+/g)])).toEqual(new Set(['host']));
  expect(found(/(?<![\w.])\/(?!dev\/null)\w+(?=\/)/g)).toEqual(['/shop']);
});
