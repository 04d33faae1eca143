/** The checks of a pull request, and why one failed. */
import { pathOf, type RepositoryName } from './repositories.ts';
import { api, gh, isGhError, tryGh } from './run.ts';

/** `not_run` ended with no verdict on the code: it was cancelled, could not start, or waits for somebody's approval. */
export type CheckState = 'passed' | 'pending' | 'failed' | 'not_run';

export interface Check {
  /** With its workflow's name in front, if it has one. */
  name: string;
  state: CheckState;
  url: string;
}

/** A check run has a `name` and a `conclusion`, which is empty until it ends. A commit status has a `context` and a `state`. */
export interface RollupEntry {
  name?: string;
  workflowName?: string;
  conclusion?: string;
  detailsUrl?: string;
  context?: string;
  state?: string;
  targetUrl?: string;
  startedAt?: string;
}

const CHECK_STATES: Record<string, CheckState> = {
  SUCCESS: 'passed',
  NEUTRAL: 'passed',
  SKIPPED: 'passed',
  FAILURE: 'failed',
  ERROR: 'failed',
  TIMED_OUT: 'failed',
  CANCELLED: 'not_run',
  STALE: 'not_run',
  STARTUP_FAILURE: 'not_run',
  ACTION_REQUIRED: 'not_run',
};

/** A check that was run again is listed again, and only its newest run counts. One that has not started is the newest. */
export function checksIn(rollup: RollupEntry[]): Check[] {
  const started = (entry: RollupEntry): number =>
    entry.conclusion || entry.state ? Date.parse(entry.startedAt ?? '') || 0 : Number.MAX_SAFE_INTEGER;
  const checks = [...rollup]
    .sort((one, other) => started(one) - started(other))
    .map(
      (entry): Check => ({
        name: [entry.workflowName, entry.name ?? entry.context].filter(Boolean).join(' / '),
        state: CHECK_STATES[entry.conclusion ?? entry.state ?? ''] ?? 'pending',
        url: entry.detailsUrl ?? entry.targetUrl ?? '',
      }),
    );
  return [...new Map(checks.map((check) => [check.name, check])).values()];
}

export interface CheckFailure {
  /** False for a job that failed before its first step, as when billing stops it. No change to the code would mend that. */
  ran: boolean;
  /** The end of its log, or else what it said of itself. It may be empty. */
  log: string;
}

const LOG_LINES = 80;
const LOG_CHARACTERS = 8000;

/** A job goes on to clean up after its error, so the log is cut at the last error. */
function endOfLog(log: string): string {
  const error = log.lastIndexOf('##[error]');
  const lineEnd = error < 0 ? -1 : log.indexOf('\n', error);
  return (lineEnd < 0 ? log.trimEnd() : log.slice(0, lineEnd))
    .split(/\r?\n/)
    .slice(-LOG_LINES)
    .map((line) => line.replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /, ''))
    .join('\n')
    .trimEnd()
    .slice(-LOG_CHARACTERS);
}

/** Newer versions of gh print a log that has colours only with a flag, which older versions do not know. */
async function jobLog(host: string, job: string): Promise<string> {
  const flag = '--allow-escape-sequences';
  const hasFlag = (await tryGh(['api', '--help'])).stdout.includes(flag);
  return gh(host, ['api', '--hostname', host, ...(hasFlag ? [flag] : []), `${job}/logs`]);
}

/** What a check of another service than GitHub Actions says of itself. */
async function summaryOf(repository: RepositoryName, commit: string, check: Check): Promise<string> {
  const path = `${pathOf(repository)}/commits/${commit}`;
  type Runs = { check_runs: { output: Record<'title' | 'summary' | 'text', string | null> }[] };
  const runs = await api<Runs>(repository.host, `${path}/check-runs?check_name=${encodeURIComponent(check.name)}`);
  const output = runs.check_runs[0]?.output;
  if (output) return [output.title, output.summary, output.text].filter(Boolean).join('\n');
  type Statuses = { statuses: { context: string; description: string | null }[] };
  const { statuses } = await api<Statuses>(repository.host, `${path}/status?per_page=100`);
  return statuses.find(({ context }) => context === check.name)?.description ?? '';
}

/** Why a `failed` check of this commit failed. Ask before waking an agent: only this tells whether it ran. */
export async function readFailure(repository: RepositoryName, commit: string, check: Check): Promise<CheckFailure> {
  const id = /\/actions\/runs\/\d+\/jobs?\/(\d+)/.exec(check.url)?.[1];
  try {
    if (!id) return { ran: true, log: (await summaryOf(repository, commit, check)).slice(0, LOG_CHARACTERS) };
    const job = `${pathOf(repository)}/actions/jobs/${id}`;
    const { steps } = await api<{ steps?: unknown[] }>(repository.host, job);
    return steps?.length ? { ran: true, log: endOfLog(await jobLog(repository.host, job)) } : { ran: false, log: '' };
  } catch (error) {
    // A log expires, and a token may not be allowed to read it. The check has failed all the same.
    if (isGhError(error, 'refused')) return { ran: true, log: '' };
    throw error;
  }
}
