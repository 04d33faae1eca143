// Finding the doubts in a 5,000-line patch over 100 files, in a fresh process that loads the code for it.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { medianRatio, report, run, sample, scratch } from './measure.mjs';

const root = path.join(scratch, 'doubts');
const git = (...args) =>
  String(
    run('git', ['-C', root, '-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args]).stdout,
  ).trim();

/** 50 source files and 50 test files, each of this many lines. */
function commit(lines, test) {
  const write = (file, line) =>
    writeFileSync(path.join(root, file), Array.from({ length: lines }, (_, n) => `${line(n)}\n`).join(''));
  for (let file = 0; file < 50; file++) {
    write(`src/${file}.js`, (n) => `export const f${n} = (x) => compute(x, ${file}, 'some text'); // and why`);
    write(
      `test/${file}.test.js`,
      (n) => `${n === lines - 1 ? test : 'test'}('f${n}', () => expect(f${n}(1)).toBe(${file}));`,
    );
  }
  git('add', '-A');
  git('commit', '-qm', 'Work');
  return git('rev-parse', 'HEAD');
}

export default async function doubts() {
  for (const folder of ['src', 'test']) mkdirSync(path.join(root, folder), { recursive: true });
  git('init', '-q');
  writeFileSync(path.join(root, 'package.json'), JSON.stringify({ scripts: { test: 'vitest run' } }));
  const work = { root, base: commit(100, 'test'), commit: commit(150, 'test.skip'), check: 'npm test' };
  const outfile = path.join(scratch, 'doubts.cjs');
  const contents = `require('../../src/core/pipeline/doubts/index.ts').doubtsAbout(${JSON.stringify(work)})
    .then((found) => { process.exitCode = found[0]?.kind === 'fewer_tests' ? 0 : 1; });`;
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    platform: 'node',
    outfile,
  });
  const { baseline, found } = await sample({ found: () => run(process.execPath, [outfile]).ms }, 9);
  report('the doubts in a 5,000-line patch, against node -e 0', medianRatio(found, baseline), '×', { most: 10 });
}
