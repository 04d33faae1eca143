// One night: runners and landers work through the plan and are killed, while the user works beside them.
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { dice } from '../stress/chance.mjs';
import { judge } from './judge.mjs';
import { EVENING_TASKS, planNight } from './plan.mjs';
import { readRecord } from './record.mjs';
import { User } from './user.mjs';
import { AGENT, CHECK, REVIEWER, World } from './world.mjs';

const TICK_MS = 200;
/** How long a process may take to end by itself after the night. */
const GRACE_MS = 10_000;

class Night {
  kills = { runner: 0, lander: 0 };
  /** What went wrong with the night itself. */
  mishaps = [];
  runners = [];
  #over = false;

  constructor(world, settings) {
    this.world = world;
    this.settings = settings;
    this.landing = [CHECK, ...(settings.merges ? ['--no-squash'] : [])];
    this.db = new Database(world.db, { readonly: true });
  }

  count = (where) => this.db.prepare(`SELECT count(*) FROM ${where}`).pluck().get();
  landed = () => this.count("tasks WHERE status = 'done' AND landing IS NOT 'waiting'");

  /** Returns false if the night ended first. */
  async until(condition) {
    while (!this.#over && !condition()) await sleep(TICK_MS);
    return !this.#over;
  }

  async keepRunning(index) {
    const { workers, patience } = this.settings;
    const limits = [`--timeout=${patience}s`, `--lease=${patience}s`, '--backoff=1s', `--workers=${workers}`];
    while (!this.#over) {
      const runner = this.world.start(['run', '--land', '--watch', ...limits, ...this.landing, REVIEWER, ...AGENT]);
      this.runners[index] = runner.child;
      const { code, said } = await runner.ended;
      if (code !== null && !this.#over) throw new Error(`A runner exited ${code}: ${said}`);
    }
  }

  /** Work that is returned or held is an ordinary end. Returns whether the lander was killed. */
  async land(killAfterMs) {
    const { child, ended } = this.world.start(['land', ...this.landing]);
    const timer = killAfterMs && setTimeout(() => child.kill('SIGKILL'), killAfterMs);
    const { code, said } = await ended;
    clearTimeout(timer);
    if (code && !said.includes('"LAND_FAILED"')) throw new Error(`A lander exited ${code}: ${said}`);
    return code === null;
  }

  /** Kills are spread by progress and not by time, so that a slow machine gets as many as a fast one. */
  async killInTurn(kind, kill) {
    const { seed, tasks, kills } = this.settings;
    const random = dice(seed, kind);
    // A kill would part the opening's partners before they have clashed.
    await this.until(() => this.count("events WHERE kind = 'task.return'") >= 2 || this.landed() > tasks / 3);
    while (this.kills[kind] < kills) {
      if (!(await this.until(() => this.landed() >= (tasks * this.kills[kind]) / (kills + 1)))) return;
      if (await kill(random)) this.kills[kind]++;
    }
  }

  killRunner = async (random) => {
    await sleep(random.between(100, 1500));
    return !this.#over && this.runners[random.between(0, this.runners.length - 1)].kill('SIGKILL');
  };

  killLander = async (random) =>
    (await this.until(() => this.count("tasks WHERE landing = 'waiting'") > 0)) && this.land(random.between(150, 1200));

  async answer(user) {
    const asking = this.db.prepare(`SELECT * FROM tasks WHERE status IN ('review', 'blocked')
      AND (agent_review ->> 'state' IS NOT 'due' OR lapses >= 5)`);
    while (await this.until(() => asking.get())) await user.answer(asking.get());
  }

  /** The user keeps pace with the landings, so that a slow machine does not meet a target that never stands still. */
  async work(user) {
    const random = dice(this.settings.seed, 'pace');
    const pause = () => sleep(random.between(200, 1500));
    await this.until(() => this.count('runs') > EVENING_TASKS + 2);
    await user.mend();
    for (let next = 0; await this.until(() => this.landed() >= next); next = this.landed() + random.between(1, 4)) {
      await pause();
      if (next > 0 && random.chance(0.2)) {
        await user.slip(random.chance(0.5) ? 'amend' : 'reset');
        await pause();
        await user.mend();
        continue;
      }
      do {
        await user.work();
        await pause();
      } while (user.isEditing && !this.#over);
      if (random.chance(0.15)) await user.push();
    }
  }

  async watch() {
    const { tasks, stall, onTick } = this.settings;
    let last = { landed: 0, at: performance.now() };
    await this.until(() => {
      const landed = this.landed();
      onTick?.(landed, this.runners);
      if (landed > last.landed) last = { landed, at: performance.now() };
      if (performance.now() - last.at > stall * 1000) throw new Error(`Nothing landed for ${stall} s.`);
      return landed === tasks;
    });
    this.#end();
  }

  #end() {
    if (this.#over) return;
    this.#over = true;
    for (const runner of this.runners) runner.kill('SIGTERM');
  }

  /** The first tasks start from commits that the user is going to drop, and wait for the night's landers. */
  async evening(user) {
    await user.slip('amend');
    await user.slip('reset');
    const { code, said } = await this.world.start([
      'run',
      '--worktree',
      `--max-runs=${EVENING_TASKS}`,
      CHECK,
      REVIEWER,
      ...AGENT,
    ]).ended;
    if (code !== 0) throw new Error(`The evening's runner exited ${code}: ${said}`);
  }

  async run(user) {
    const failed = (error) => {
      this.mishaps.push(error.message);
      this.#end();
    };
    await this.evening(user).catch(failed);
    const parts = [
      ...Array.from({ length: this.settings.runners }, (_, index) => this.keepRunning(index)),
      this.killInTurn('runner', this.killRunner),
      this.killInTurn('lander', this.killLander),
      this.answer(user),
      this.work(user),
      this.watch(),
    ];
    await Promise.all(parts.map((part) => part.catch(failed)));
    // The last lander may have been stopped before it had tidied up, and the next one takes over from it.
    await this.land().catch(failed);
    await user.push().catch(failed);
    this.db.close();
    for (let waited = 0; waited < GRACE_MS && this.world.processes().length > 0; waited += 1000) await sleep(1000);
  }
}

export async function night(settings) {
  const { seed, tasks, bin, nodeFlags, keep } = settings;
  const world = new World(bin, nodeFlags);
  const plan = planNight(seed, tasks);
  await world.create(plan);
  const user = new User(world, plan, dice(seed, 'user'));
  await user.begin();
  const played = new Night(world, settings);
  await played.run(user);

  const [agents, passed] = [world.lines('agents.log'), world.lines('passed.log')];
  const ledger = {
    ...user.ledger,
    agents,
    passed,
    reviews: world.lines('reviewer.log'),
    kills: played.kills,
    merges: settings.merges,
  };
  const { figures, faults } = judge(readRecord(world), ledger);
  faults['Mishaps of the night itself'] = played.mishaps;
  world.keep = keep && Object.values(faults).some((found) => found.length > 0);
  world.close();
  return { figures: { ...figures, ...(world.keep && { 'kept in': world.folder }) }, faults };
}
