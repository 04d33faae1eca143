// A night with two agents, of which the first meets its limit halfway. Nothing else goes wrong, so no attempt may be charged.
import path from 'node:path';
import Database from 'better-sqlite3';
import { planNight } from './plan.mjs';
import { CHECK, World } from './world.mjs';

const [FIRST, SPARE] = ['first-host', 'spare-host'];

async function judge(world, plan) {
  const db = new Database(world.db, { readonly: true });
  const column = (sql, ...params) => db.prepare(sql).pluck().all(params);
  const landedBy = (name) => column('SELECT task_id FROM runs WHERE landed_commit IS NOT NULL AND program = ?', name);
  const figures = {
    'landings by the first agent': landedBy(FIRST).length,
    'runs that met the limit': column('SELECT id FROM runs WHERE limited').length,
    'landings by the spare': landedBy(SPARE).length,
  };
  const onMain = await world.git('grep', '--extended-regexp', '^[0-9]+\\.', 'main', '--', 'work').catch(() => '');
  const faults = {
    'Tasks whose finished work is not on main': plan
      .map(({ id }) => id)
      .filter((id) => !onMain.includes(`work/${id}:${id}.`)),
    'Tasks that were charged an attempt': column(
      "SELECT id FROM tasks WHERE attempts > 0 UNION SELECT task_id FROM claims WHERE ended_verb = 'fail'",
    ),
    'Tasks that the spare took before the limit': column(
      'SELECT task_id FROM runs WHERE program = ? AND id < (SELECT min(id) FROM runs WHERE limited)',
      SPARE,
    ),
    'Things that the night never met': Object.keys(figures).filter((name) => figures[name] === 0),
  };
  db.close();
  return { figures, faults };
}

export async function nightWithSpare({ seed, tasks, workers, stall, merges, bin, nodeFlags, keep }) {
  const world = new World(bin, nodeFlags);
  const plan = planNight(seed, tasks).map(({ id, after }) => ({ id, after, acts: ['work'] }));
  await world.create(plan);
  world.write('half', String(Math.floor(tasks / 2)));
  const agents = [FIRST, SPARE].map((name) => path.join(import.meta.dirname, `${name}.sh`));
  const flags = [`--with=${agents}`, `--workers=${workers}`, '--backoff=1s', `--for=${stall + tasks * 10}s`];
  const { code, said } = await world.start(['run', '--land', CHECK, ...flags, ...(merges ? ['--no-squash'] : [])])
    .ended;
  const { figures, faults } = await judge(world, plan);
  faults['Mishaps of the night itself'] = code === 0 ? [] : [`The runner exited ${code}: ${said}`];
  world.keep = keep && Object.values(faults).some((found) => found.length > 0);
  world.close();
  return { figures: { ...figures, ...(world.keep && { 'kept in': world.folder }) }, faults };
}
