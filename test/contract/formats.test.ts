/** Data keeps opening. Each format has a database, and each export version a file, written by the release that brought it. */
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FORMAT } from '../../src/core/db/format.ts';
import { MIGRATIONS } from '../../src/core/db/migrations/index.ts';
import { connect } from '../../src/core/db/native.ts';
import { LAST_TIME, LIMITS } from '../../src/core/model.ts';
import { LEASE, TIME } from '../../src/core/transfer/snapshot/fields.ts';
import { CURRENT, VERSIONS } from '../../src/core/transfer/snapshot/versions/index.ts';
import { ROOT, testCli } from '../support/cli.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { rawDatabase, schemaOf } from '../support/scenes.ts';
import { takeTour } from './tour.ts';

/** The digest of each released fixture. `npm run freeze` never writes one that is listed here. */
const RELEASED = {
  'format-1.db': '2a7137d2515b19e5',
  'format-1.json': '1e2cd9d944b17714',
  'export-1.jsonl': '67ef18e699bee4d3',
  'format-1-branches.db': '55986db4b813abf6',
  'export-1-branches.jsonl': '756d6a6e4608afdc',
};
/** The digest of each released export version's table of fields. */
const RELEASED_VERSIONS = ['c1fc670ba6d4b06b'];

const FIXTURES = path.join(ROOT, 'test', 'fixtures');
const fixture = (format, extension) => path.join(FIXTURES, `format-${format}.${extension}`);
const exportFixture = (version) => path.join(FIXTURES, `export-${version}.jsonl`);
const mayRecord = (file) => process.env.npm_lifecycle_event === 'freeze' && !(path.basename(file) in RELEASED);
const digest = (data) => createHash('sha256').update(data).digest('hex').slice(0, 16);
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

async function contentsOf(cli) {
  const data = async (line) => (await cli.json(line.split(' '))).data;
  const briefs = [];
  for (const { id } of await data('task list --all-projects')) briefs.push(await data(`task show ${id}`));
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

async function recordCurrentFormat() {
  const cli = testCli();
  await takeTour(cli);
  const db = rawDatabase(cli.path);
  // Takes out the name and folders of the machine that recorded it.
  const origin = db.prepare('SELECT origin FROM claims').pluck().get();
  const scrubbed = (column) => `${column} = replace(replace(${column}, @origin, 'host:/shop'), @home, '/shop')`;
  const columns = {
    tasks: ['claim_origin'],
    claims: ['origin'],
    events: ['detail', 'data'],
    runs: ['output_path', 'repository'],
  };
  for (const [table, names] of Object.entries(columns))
    db.prepare(`UPDATE ${table} SET ${names.map(scrubbed)}`).run({ origin, home: cli.home });
  db.exec("UPDATE runs SET host = 'host'; UPDATE project_repositories SET host = 'host', path = '/shop/.git'");
  rmSync(fixture(FORMAT, 'db'), { force: true });
  db.prepare('VACUUM INTO ?').run(fixture(FORMAT, 'db'));
  writeFileSync(fixture(FORMAT, 'json'), `${JSON.stringify(await contentsOf(opened(FORMAT)), null, 1)}\n`);
}

test("a new database has the schema of the current format's fixture", async () => {
  const fresh = testCli();
  await fresh.json(['task', 'add', 'one']);
  const file = fixture(FORMAT, 'db');
  const isStale = () => !existsSync(file) || String(schemaOf(opened(FORMAT).path)) !== String(schemaOf(fresh.path));
  if (mayRecord(file) && isStale()) await recordCurrentFormat();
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
  ['db/migrations', ['db/sql.ts', 'db/counters.ts']],
  ['transfer/snapshot/versions', ['transfer/snapshot/fields.ts']],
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
  const recordsIn = (text) =>
    text
      .trimEnd()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line));
  const cli = testCli();
  expect((await cli.json(['import', file])).exit).toBe(0);
  // A record of an older version keeps each value, and may gain the fields that its migration would give it.
  const held = recordsIn(readFileSync(file, 'utf8'));
  const wanted = version === VERSIONS.length ? held : held.map((record) => expect.objectContaining(record));
  expect(recordsIn(await exportOf(cli))).toEqual(expect.arrayContaining(wanted));
  expect((await cli.json(['doctor'])).exit).toBe(0);
});
