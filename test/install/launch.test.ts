/** Starting an installed copy, whatever state it and its Node are in. */
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { ROOT, testCli } from '../support/cli.ts';

const BINARY = 'build/Release/better_sqlite3.node';

/** A copy of the program with no code cache, and an SQLite module that is only these files. */
function installed(moduleFiles?: Record<string, string>) {
  const folder = tempFolder();
  const filter = (file) => !file.includes('.cache');
  for (const part of ['bin', 'dist'])
    cpSync(path.join(ROOT, part), path.join(folder, part), { recursive: true, filter });
  const files = moduleFiles && { 'package.json': '{"main": "lib/index.js"}', 'lib/index.js': '', ...moduleFiles };
  for (const [name, text] of Object.entries(files ?? {})) {
    const file = path.join(folder, 'node_modules', 'better-sqlite3', name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return { folder, bin: path.join(folder, 'bin', 't2a') };
}

function posingAs(version: string) {
  const file = path.join(tempFolder(), 'pose.cjs');
  writeFileSync(file, `Object.defineProperty(process.versions, 'node', { value: '${version}' });`);
  return { NODE_OPTIONS: `-r "${file}"` };
}

const failing = (message) => ({ [BINARY]: '', 'lib/index.js': `throw new Error(${JSON.stringify(message)})` });

test.for([
  ['is not installed: install t2a again', undefined],
  ['has not been built: run `npm rebuild better-sqlite3 --prefix ', {}],
  ['was installed for a later Node than Node 20.19.0: install t2a again', { 'prebuilds/linux-x64.node': '' }],
  ['was not built for Node 20.19.0: install t2a again', failing('The module\nusing NODE_MODULE_VERSION 127.')],
  ['cannot load (file too short): run `npm rebuild', failing('file too short')],
])('one sentence says that SQLite %s, and help and doctor still answer', async ([sentence, files]) => {
  const cli = testCli();
  const options = { bin: installed(files).bin, env: posingAs('20.19.0') };
  const { exit, stderr } = await cli.text(['task', 'list'], options);
  expect([exit, stderr.split('\n').length]).toEqual([1, 2]);
  expect(stderr).toContain(sentence);
  expect((await cli.text(['help'], options)).exit).toBe(0);
  const { checks } = (await cli.json(['doctor'], options)).error.details;
  expect(checks).toContainEqual(expect.objectContaining({ name: 'node', level: 'ok' }));
  expect(checks).toContainEqual(
    expect.objectContaining({ name: 'sqlite', level: 'fail', detail: expect.stringContaining(sentence) }),
  );
  expect(checks).toContainEqual(
    expect.objectContaining({ name: 'database', detail: expect.stringContaining(cli.path) }),
  );
});

test.for([
  ["/lib64/libc.so.6: version `GLIBC_2.34' not found", 'was built for a newer glibc'],
  ["/lib64/libstdc++.so.6: version `GLIBCXX_3.4.29' not found", 'was built for a newer glibc or libstdc++'],
  ['file too short', 'cannot load (file too short)'],
])('a shipped binary that fails with "%s" is compiled by its own script, not by npm rebuild', async ([cause, what]) => {
  const { bin, folder } = installed({
    'prebuilds/linux-x64.node': '',
    'lib/index.js': `throw new Error(${JSON.stringify(cause)})`,
  });
  const { exit, stderr } = await testCli().text(['task', 'list'], { bin, env: posingAs('22.14.0') });
  expect([exit, stderr]).toEqual([1, expect.stringContaining(what)]);
  expect(stderr).toContain(`\`npm run build-release --prefix ${path.join(folder, 'node_modules', 'better-sqlite3')}\``);
});

test('doctor names a missing bundle', async () => {
  const { bin, folder } = installed({});
  rmSync(path.join(folder, 'dist', 'board.js'));
  expect((await testCli().text(['doctor'], { bin })).stdout).toMatch(/FAIL +bundles .*board\.js/);
});

test.for(['18.20.4', '20.18.3', '21.7.3', '22.13.1'])('Node %s is told to upgrade, in JSON too', async (version) => {
  const message = `t2a needs Node 20.19+ or 22.14+, and this is ${version}: install a newer Node.`;
  const [cli, env] = [testCli(), posingAs(version)];
  expect(await cli.text(['task', 'list'], { env })).toEqual({ exit: 1, stdout: '', stderr: `${message}\n` });
  expect(await cli.json(['task', 'list'], { env })).toMatchObject({ exit: 1, error: { code: 'ERROR', message } });
  expect((await cli.text(['help'], { env: { ...env, T2A_LANG: 'zh' } })).stderr).toContain(`当前是 ${version}`);
});

test('the first task command leaves a code cache, and a stale one is replaced', async () => {
  const cli = testCli();
  const { bin, folder } = installed();
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  const dist = path.join(folder, 'dist');
  const caches = () => readdirSync(dist).filter((name) => name.includes('.cache'));
  await cli.text(['--version'], { bin });
  expect(caches()).toEqual([]);
  await cli.text(['task', 'add', 'one'], { bin });
  expect(caches()).toEqual([`task-add.${process.versions.v8}.cache`]);
  const cache = path.join(dist, caches()[0]);
  writeFileSync(cache, '// of an earlier build\n');
  expect((await cli.text(['task', 'add', 'two'], { bin })).exit).toBe(0);
  const firstLine = (file) => readFileSync(file, 'latin1').split('\n')[0];
  expect(firstLine(cache)).toBe(firstLine(path.join(dist, 'agent.js')));
});

test("each of an agent's commands has its own code cache, which is written once", async () => {
  const cli = testCli();
  const { bin, folder } = installed();
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  const cacheAfter = async (verb, ...args) => {
    expect((await cli.json(['task', verb, ...args], { bin })).ok).toBe(true);
    return statSync(path.join(folder, 'dist', `task-${verb}-json.${process.versions.v8}.cache`)).ino;
  };
  const afterAdd = await cacheAfter('add', 'one');
  expect(await cacheAfter('next')).not.toBe(afterAdd);
  expect(await cacheAfter('add', 'two')).toBe(afterAdd);
});

test('a first call that collects much garbage leaves as full a code cache as a quick one, and V8 accepts it', async () => {
  const cli = testCli();
  const { bin, folder } = installed();
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  const cache = path.join(folder, 'dist', `task-ready.${process.versions.v8}.cache`);
  const sizeAfter = async (env) => {
    rmSync(cache, { force: true });
    expect((await cli.text(['task', 'ready'], { bin, env })).exit).toBe(0);
    return statSync(cache).size;
  };
  const preloading = (code) => {
    const file = path.join(tempFolder(), 'preload.cjs');
    writeFileSync(file, code);
    return { NODE_OPTIONS: `-r "${file}"` };
  };
  await cli.text(['task', 'add', 'one']);
  const quick = await sizeAfter({});
  // Under these flags, one collection does to the compiled code what the many collections of a long run would do.
  const collecting = preloading(`process.on('exit', () => {
      const set = require('node:v8').setFlagsFromString;
      set('--expose-gc --stress-flush-code');
      require('node:vm').runInNewContext('gc')();
      set('--no-expose-gc --no-stress-flush-code');
    })`);
  expect(await sizeAfter(collecting)).toBeGreaterThan(quick * 0.95);

  const watching = preloading(`const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(...args) { super(...args); console.error('rejected:', this.cachedDataRejected); }
    };`);
  expect((await cli.text(['task', 'ready'], { bin, env: watching })).stderr).toBe('rejected: false\n');
});

test('the notices cover what is bundled, and no build tool', () => {
  const notices = readFileSync(path.join(ROOT, 'dist', 'NOTICES.txt'), 'utf8');
  const named = [...notices.matchAll(/^-{80}\n(\S+) /gm)].map(([, name]) => name);
  const bundled = 'ink react clipanion chalk zod yaml csv-parse yoga-layout better-sqlite3 @modelcontextprotocol/sdk';
  expect(named).toEqual(expect.arrayContaining(bundled.split(' ')));
  expect(named).not.toContain('esbuild');
  expect(notices.split(/^-{80}$/m).filter((notice) => !/copyright|these packages/i.test(notice))).toEqual([]);
});
