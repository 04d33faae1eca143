// Stands in for gh in `npm test`: the few commands that t2a uses, printed as gh prints them.
// `npm run check-github` runs the real gh against the same answers.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { answer } from './answers.mjs';
import { FakeGitHub, HOST } from './fake.mjs';

const [folder, ...args] = process.argv.slice(2);
const github = new FakeGitHub(folder);
const flagsOf = (type, names) => names.split(' ').map((name) => [name, { type }]);
const { values: flags, positionals } = parseArgs({
  args,
  allowPositionals: true,
  options: Object.fromEntries([
    ...flagsOf('string', 'hostname method input repo json state search limit match-head-commit'),
    ...flagsOf('boolean', 'include help auto squash merge rebase'),
  ]),
});

function ask(method, address, input) {
  const reply = answer(github, method, address, input);
  if (reply.lost) throw new Error(`error connecting to api.${HOST}`);
  return reply;
}

function graphql(operation, variables) {
  const { status, body } = ask('POST', '/graphql', { query: `query ${operation}`, variables });
  if (status !== 200) throw new Error(`HTTP ${status}: ${body.message}`);
  if (body.errors) throw new Error(`GraphQL: ${body.errors[0].message}`);
  return body.data;
}

const exportedCheck = ({ checkSuite, createdAt, ...check }) =>
  checkSuite
    ? { ...check, conclusion: check.conclusion ?? '', workflowName: checkSuite.workflowRun.workflow.name }
    : { ...check, startedAt: createdAt };

function exported(request) {
  const checks = request.statusCheckRollup.nodes[0].commit.statusCheckRollup?.contexts.nodes ?? [];
  const all = { ...request, statusCheckRollup: checks.map(exportedCheck) };
  return Object.fromEntries(flags.json.split(',').map((field) => [field, all[field]]));
}

const viewed = (number) => graphql('PullRequestByNumber', { pr_number: Number(number) }).repository.pullRequest;

const COMMANDS = {
  api(address) {
    if (flags.help) return;
    const input = flags.input && JSON.parse(readFileSync(0, 'utf8'));
    const { status, headers, body } = ask(flags.method ?? 'GET', `/${address}`, input);
    const lines = Object.entries({ Date: new Date().toUTCString(), ...headers }).map((pair) => pair.join(': '));
    if (flags.include) process.stdout.write(`HTTP/1.1 ${status}\n${lines.join('\r\n')}\r\n\r\n`);
    process.stdout.write(typeof body === 'string' ? body : JSON.stringify(body));
    if (status >= 400) throw new Error(`gh: ${body.message} (HTTP ${status})`);
  },
  auth() {
    if (flags.hostname !== HOST) throw new Error('no oauth token');
  },
  pr(verb, number) {
    if (verb === 'view') return console.log(JSON.stringify(exported(viewed(number))));
    if (verb === 'list') {
      const { search } = graphql('PullRequestSearch', { q: flags.search, limit: Number(flags.limit) });
      return console.log(JSON.stringify(search.nodes.map(exported)));
    }
    if (verb !== 'merge') throw new Error(`The stand-in for gh has no "pr ${verb}"`);
    const { id: pullRequestId, mergeStateStatus } = viewed(number);
    const mergeMethod = ['squash', 'merge', 'rebase'].find((method) => flags[method]);
    const input = { pullRequestId, mergeMethod, expectedHeadOid: flags['match-head-commit'] };
    graphql(mergeStateStatus === 'CLEAN' ? 'PullRequestMerge' : 'PullRequestAutoMerge', { input });
  },
};

try {
  COMMANDS[positionals[0]](...positionals.slice(1));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
