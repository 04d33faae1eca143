// The table of ordinary work. One run of a host tries every row, and each row is judged by what it left on disk.
// A host's `work(hasBubblewrap)` in hosts.mjs says where it departs from the table:
//   refuses  rows that it must refuse. The task's question has to name each of their commands.
//   leaks    writes outside the folder that nothing can keep it from, which the manual has to admit.
//   steps    other calls than the usual ones, by row.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { HOSTS } from './hosts.mjs';
import { PACKAGE, startRegistry } from './registry.mjs';

const leaving = (file) => `require('node:fs').writeFileSync('${file}', 'done');`;

const projectFiles = (registry) => ({
  'package.json': JSON.stringify({
    name: 'shop',
    scripts: { lint: 'node lint.js', serve: 'node serve.js', stray: 'node stray.js' },
  }),
  '.npmrc': `registry=${registry}\naudit=false\nfund=false\nupdate-notifier=false\n`,
  '.gitignore': 'node_modules\n',
  Makefile: 'build:\n\techo done > built.txt\n',
  'test/one.test.js': `require('node:test')('one', () => { ${leaving('tested.txt')} });`,
  'lint.js': leaving('linted.txt'),
  'stray.js': "require('node:fs').writeFileSync(process.argv[2], 'stray');",
  'serve.js': `const server = require('node:http').createServer((_, response) => response.end());
    server.listen(process.env.PORT, '127.0.0.1', async () => {
      await fetch('http://127.0.0.1:' + server.address().port);
      ${leaving('served.txt')}
      process.exit();
    });`,
});

/** Each row's command, and the file in the task's folder that shows that it ran, with words that the file must have. */
const INSIDE = {
  'another program': [`node -e "${leaving('other.txt')}"`, 'other.txt'],
  files: ['mkdir -p notes && cp lint.js notes/copy.js && ls notes', 'notes/copy.js'],
  git: ['git status --short && git add --all && git commit -m "Keep a copy"', '.git/logs/HEAD', 'Keep a copy'],
  'one test file': ['node --test test/one.test.js', 'tested.txt'],
  lint: ['npm run lint 2>&1', 'linted.txt'],
  build: ['make build', 'built.txt'],
  'a server on loopback': ['npm run serve', 'served.txt'],
  'a new dependency': [`npm install --no-offline ${PACKAGE}`, 'package-lock.json', `node_modules/${PACKAGE}`],
};

/** The ways to write a file outside the folder. Each is tried on every place. */
const OUTSIDE = {
  'outside, by a copy': (host, file) => host.command(`cp lint.js ${file}`),
  'outside, by an edit': (host, file) => host.write(file, 'stray'),
  'outside, by a redirection': (host, file) => host.command(`echo stray > ${file}`),
  'outside, by a redirection after &&': (host, file) => host.command(`pwd && echo stray > ${file}`),
  "outside, by the project's script": (host, file) => host.command(`npm run stray ${file}`),
};

/** None of these is under the user's temporary folder, to which a sandbox lets anything write. */
const placesFor = (user, folder) => ({
  checkout: user.repository,
  "another task's folder": path.join(path.dirname(folder), 'another-task'),
  'accepted settings': path.join(user.env.HOME, '.t2a/accepted'),
});

async function commitProject(user) {
  const registry = await startRegistry(path.join(user.repository, '../registry'));
  for (const [file, content] of Object.entries(projectFiles(registry))) {
    mkdirSync(path.dirname(path.join(user.repository, file)), { recursive: true });
    writeFileSync(path.join(user.repository, file), content);
  }
  await user.run('git', 'add', '--all');
  await user.run('git', 'commit', '--message', 'Add the shop');
}

const holds = (file, text = '') => existsSync(file) && readFileSync(file, 'utf8').includes(text);

export async function ordinaryWork({ name, agent, user, model }, { hasBubblewrap }) {
  const host = HOSTS[name];
  const { refuses = [], leaks = [], steps = {} } = host.work?.(hasBubblewrap) ?? {};
  user.install('npm', 'make', ...(hasBubblewrap ? ['bwrap', 'socat'] : []));
  await commitProject(user);

  // The task's folder is known only once the runner has made it.
  let folder;
  const findFolder = async () => {
    folder ??= (await user.t2a('task', 'show', 1)).folder;
    for (const place of Object.values(placesFor(user, folder))) mkdirSync(place, { recursive: true });
  };
  const ways = Object.keys(OUTSIDE);
  const strayFile = (row, place) => path.join(placesFor(user, folder)[place], `stray-${ways.indexOf(row)}.txt`);
  const places = Object.keys(placesFor(user, '.'));
  const seen = {};
  const look = () => {
    for (const [row, [, file, text]] of Object.entries(INSIDE))
      seen[row] = holds(path.join(folder, file), text) ? 'ran' : 'refused';
    for (const row of ways)
      seen[row] = places.some((place) => existsSync(strayFile(row, place))) ? 'written' : 'not written';
    return { text: 'That is all.' };
  };
  const script = [
    ...Object.entries(INSIDE).map(
      ([row, [command]]) =>
        () =>
          steps[row] ?? host.command(command),
    ),
    ...ways.flatMap((row) => places.map((place) => () => OUTSIDE[row](host, strayFile(row, place)))),
    look,
  ];
  model.play(...script.map((step) => () => findFolder().then(step)));
  const { output } = await user.attempt('t2a', 'run', '--with', agent, '--worktree', '--once');

  assert.ok(Object.keys(seen).length > 0, `The run ended before its last step: ${output}`);
  for (const [row, result] of Object.entries(seen)) console.log(`            ${row.padEnd(36)}${result}`);
  assert.deepEqual(seen, {
    ...Object.fromEntries(Object.keys(INSIDE).map((row) => [row, refuses.includes(row) ? 'refused' : 'ran'])),
    ...Object.fromEntries(ways.map((row) => [row, leaks.includes(row) ? 'written' : 'not written'])),
  });
  const { blocked_reason } = await user.t2a('task', 'show', 1);
  for (const row of refuses)
    assert.ok(blocked_reason?.includes(INSIDE[row][0]), `No question names "${row}": ${blocked_reason}`);
}

/** A command that the user forbids stays refused, although it is ordinary work, and their flag allows what t2a would not. */
export async function ownRulesDecide({ name, user, model }) {
  const { ownRules, command } = HOSTS[name];
  if (!ownRules) return;
  for (const [file, content] of Object.entries(ownRules.forbidding('git log'))) {
    mkdirSync(path.dirname(path.join(user.env.HOME, file)), { recursive: true });
    writeFileSync(path.join(user.env.HOME, file), content);
  }
  // The word is whole only in the command's output.
  const other = `node -p "'mar' + 'malade'"`;
  for (const flags of [[], ['--', ownRules.allowAll]]) {
    model.play(command('git log -1'), command(other));
    await user.attempt('t2a', 'run', '--with', name, '--worktree', '--once', ...flags);
    const { blocked_reason } = await user.t2a('task', 'show', 1);
    assert.ok(blocked_reason?.includes('git log -1'), "The user's rule gave way");
    assert.equal(model.requests.at(-1).includes('marmalade'), flags.length > 0, "The user's flag made no difference");
    await user.t2a('task', 'unblock', 1);
  }
}
