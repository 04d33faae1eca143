// Runs scenarios with one copy of gh. main.mjs starts this inside the network namespace.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { build } from 'esbuild';
import { CALLS } from './calls.mjs';
import { SCENARIOS } from './scenarios.mjs';
import { newTeam } from './team.mjs';

const [program, folder, ...titles] = process.argv.slice(2);
const outfile = path.join(folder, 'gh.mjs');
const source = path.resolve(import.meta.dirname, 'subject.ts');
await build({ entryPoints: [source], outfile, bundle: true, platform: 'node', format: 'esm' });
const gh = await import(outfile);

for (const [index, title] of titles.entries()) {
  const team = await newTeam(path.join(folder, String(index + 1)), program);
  const { env } = team;
  if (index === 0) console.log(`\n${execFileSync('gh', ['--version'], { env }).toString().split('\n')[0]}`);
  Object.assign(process.env, env);
  try {
    await (CALLS[title] ?? SCENARIOS[title])({ ...team, gh });
    console.log(`  ok      ${title}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`  FAILED  ${title}`);
    console.log([error.stack, ...team.printed.slice(-3)].join('\n').replace(/^/gm, '          '));
  }
  team.server.close();
}
