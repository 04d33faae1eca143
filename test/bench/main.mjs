// `npm run bench` runs every suite; `npm run bench -- claim` runs those named.
import os from 'node:os';

const SUITES = ['claim', 'board', 'waiting', 'import'];

const named = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));
const unknown = named.find((name) => !SUITES.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${SUITES.join(', ')}.`);
  process.exit(2);
}

console.log(
  `Node ${process.versions.node}, ${os.type()} ${os.arch()}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}`,
);
for (const name of named.length ? named : SUITES) {
  console.log(`\n${name}`);
  await (await import(`./${name}.mjs`)).default();
}
