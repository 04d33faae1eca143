/** Data keeps opening. Each format has a database written by the release that introduced it, with what it then held. */
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FORMAT } from '../../src/core/db/migrations.ts';
import { ROOT, testCli } from '../support/cli.ts';
import { rawDatabase } from '../support/scenes.ts';
import { takeTour } from './tour.ts';

const fixture = (format, extension) => path.join(ROOT, 'test', 'fixtures', `format-${format}.${extension}`);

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

/** Under `npm run freeze`, and only for a format that has no fixture yet. */
async function recordCurrentFormat() {
  const cli = testCli();
  await takeTour(cli);
  const db = rawDatabase(cli.path);
  // Takes out the name and folders of the machine that recorded it.
  const origin = db.prepare('SELECT origin FROM claims').pluck().get();
  const scrubbed = (column) => `${column} = replace(replace(${column}, @origin, 'host:/shop'), @home, '/shop')`;
  const columns = { tasks: ['claim_origin'], claims: ['origin'], events: ['detail', 'data'], runs: ['output_path'] };
  for (const [table, names] of Object.entries(columns))
    db.prepare(`UPDATE ${table} SET ${names.map(scrubbed)}`).run({ origin, home: cli.home });
  db.exec("UPDATE runs SET host = 'host'");
  db.prepare('VACUUM INTO ?').run(fixture(FORMAT, 'db'));
  writeFileSync(fixture(FORMAT, 'json'), `${JSON.stringify(await contentsOf(opened(FORMAT)), null, 1)}\n`);
}

test("the schema is the one in the current format's fixture, so a change to it needs a migration", async () => {
  if (process.env.npm_lifecycle_event === 'freeze' && !existsSync(fixture(FORMAT, 'db'))) await recordCurrentFormat();
  const fresh = testCli();
  await fresh.json(['task', 'add', 'one']);
  const schemaOf = (cli) => rawDatabase(cli.path).prepare('SELECT sql FROM sqlite_schema ORDER BY name').pluck().all();
  expect(schemaOf(fresh)).toEqual(schemaOf(opened(FORMAT)));
});

test.for(Array.from({ length: FORMAT }, (_, index) => index + 1))(
  'format %i opens whole, and work goes on',
  async (format) => {
    const cli = opened(format);
    const held = JSON.parse(readFileSync(fixture(format, 'json'), 'utf8'));
    const { events, ...rest } = await contentsOf(cli);
    expect({ ...rest, events: events.slice(0, held.events.length) }).toMatchObject(held);
    expect((await cli.json(['doctor'])).exit).toBe(0);

    const { id, claim_id } = held.briefs.find(({ status }) => status === 'doing');
    expect((await cli.json(['task', 'claim', String(id)])).exit).toBe(3);
    expect((await cli.json(['task', 'restore', '6'])).data).toMatchObject({ title: 'Mistake', waiting_on: [id] });
    expect((await cli.json(['task', 'done', String(id), '--claim', claim_id])).data.unblocked).toEqual([6]);
    expect((await cli.json(['task', 'add', 'New'])).data.id).toBe(8);
  },
);
