/**
 * Running the user's `gh` unattended, and telling apart the ways in which it fails. The other files of this folder have
 * every question to GitHub, as a named function that works with gh 2.23 and later and throws a `GhError` if it fails.
 * Names, comments and logs come back as others wrote them, so make them plain before showing them.
 */
import { tmpdir } from 'node:os';
import { T2aError } from '../../../../base/errors.ts';
import { plainLine } from '../../../../base/text/plain.ts';
import { TROUBLES } from '../wording.ts';

/** `rate_limit` and `network` pass by themselves. `refused` is any other answer, such as a missing permission. */
export type GhTrouble = 'missing' | 'signed_out' | 'not_github' | 'rate_limit' | 'network' | 'refused';

export class GhError extends T2aError {
  readonly trouble: GhTrouble;
  /** One plain line: what gh said, or the host or remote that the trouble is about. */
  readonly detail: string;
  /** For a rate limit: when it ends, in milliseconds since 1970, if GitHub said. Otherwise wait a minute. */
  readonly resetAt: number | undefined;
  /** The HTTP status, if there was one. */
  readonly status: number | undefined;

  constructor(trouble: GhTrouble, said: string, more: { resetAt?: number | undefined; status?: number } = {}) {
    const detail = plainLine(said.trim(), 300);
    super('LAND_FAILED', TROUBLES[trouble](detail), { github: trouble });
    this.trouble = trouble;
    this.detail = detail;
    this.resetAt = more.resetAt;
    this.status = more.status;
  }
}

export const isGhError = (error: unknown, ...troubles: GhTrouble[]): error is GhError =>
  error instanceof GhError && (troubles.length === 0 || troubles.includes(error.trouble));

/** The user's settings for a terminal would colour gh's JSON, page it, or mix other lines in. */
const UNATTENDED = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  GH_FORCE_TTY: '',
  GH_DEBUG: '0',
  GH_REPO: '',
  CLICOLOR_FORCE: '0',
  NO_COLOR: '1',
};
const TIMEOUT_MS = 120_000;
const MOST_OUTPUT = 64 * 2 ** 20;
const EXIT_SIGNED_OUT = 4;
const RATE_LIMITED = /rate limit|abuse detection|submitted too quickly|HTTP 429/i;
/** Go's HTTP client starts each error of the connection with the method and the address. */
const UNREACHABLE =
  /error connecting to|\b(Get|Post) "http|HTTP 5\d\d|status code: 5\d\d|unexpected EOF|connection reset|stream error|went wrong while executing/i;

export interface GhResult {
  /** Null if it was ended by a signal, as after the time limit. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** It runs outside the repository, so that gh can neither read nor change the user's checkout. */
export async function tryGh(args: string[], input = '', env: NodeJS.ProcessEnv = {}): Promise<GhResult> {
  const { spawn } = await import('node:child_process');
  const child = spawn('gh', args, {
    cwd: tmpdir(),
    env: { ...process.env, ...UNATTENDED, ...env },
    timeout: TIMEOUT_MS,
    detached: process.platform !== 'win32',
  });
  child.stdin.on('error', () => {}).end(input);
  const said = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      said[stream] += text;
      // Only a log can be this long, and its end is what matters.
      if (said[stream].length > MOST_OUTPUT) said[stream] = said[stream].slice(-MOST_OUTPUT / 2);
    });
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new GhError('missing', error.message)));
    child.on('close', (code) => resolve({ code, ...said }));
  });
}

async function failureOf(host: string, { code, stderr }: GhResult): Promise<GhError> {
  if (code === EXIT_SIGNED_OUT || /HTTP 401|status code: 401/.test(stderr)) return new GhError('signed_out', host);
  if (RATE_LIMITED.test(stderr)) return new GhError('rate_limit', stderr, { resetAt: await endOfRateLimit(host) });
  if (code === null) return new GhError('network', stderr || 'gh did not answer');
  return new GhError(UNREACHABLE.test(stderr) ? 'network' : 'refused', stderr);
}

/** GitHub does not count this request against the limit. */
async function endOfRateLimit(host: string): Promise<number | undefined> {
  const { code, stdout } = await tryGh(['api', '--hostname', host, 'rate_limit']);
  if (code !== 0) return undefined;
  type Allowance = { remaining: number; reset: number } | undefined;
  const { core, graphql } = (JSON.parse(stdout) as { resources: Record<string, Allowance> }).resources;
  const ends = [core, graphql].flatMap((one) => (one?.remaining === 0 ? one.reset * 1000 : []));
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

export async function gh(host: string, args: string[]): Promise<string> {
  const result = await tryGh(args);
  if (result.code !== 0) throw await failureOf(host, result);
  return result.stdout;
}

interface Refusal {
  message?: string;
  errors?: (string | { message?: string })[];
}

/** gh prints only "Validation Failed" where the answer has the reason. */
function reasonIn(body: string): string {
  try {
    const { message, errors = [] } = JSON.parse(body) as Refusal;
    return [message, ...errors.map((one) => (typeof one === 'string' ? one : one.message))].filter(Boolean).join(': ');
  } catch {
    return '';
  }
}

/** One request to the REST API, which is a POST if it has `input`. */
export async function api<Value>(host: string, path: string, input?: object): Promise<Value> {
  const posting = input ? ['--method', 'POST', '--input', '-'] : [];
  const result = await tryGh(['api', '--hostname', host, '--include', ...posting, path], JSON.stringify(input));
  const [, code, headers = '', body = ''] = /^HTTP\S+ (\d+)(.*?)\r\n\r\n(.*)$/s.exec(result.stdout) ?? [];
  if (result.code === 0) return JSON.parse(body) as Value;
  const status = Number(code ?? 0);
  if (status < 400 || status === 401) throw await failureOf(host, result);
  const header = (name: string): string | undefined => new RegExp(`^${name}: (.*)$`, 'im').exec(headers)?.[1];
  const said = reasonIn(body) || result.stderr;
  if (status === 429 || RATE_LIMITED.test(said)) {
    const wait = header('retry-after');
    const reset = header('x-ratelimit-remaining') === '0' ? Number(header('x-ratelimit-reset')) * 1000 : undefined;
    const resetAt = wait ? Date.parse(header('date') ?? '') + Number(wait) * 1000 : reset;
    throw new GhError('rate_limit', said, { status, resetAt: resetAt || undefined });
  }
  throw new GhError(status >= 500 ? 'network' : 'refused', said, { status });
}

const PAGE = 100;

/** gh's own `--paginate` joins the pages differently from one version to the next. */
export async function apiList<Item>(host: string, path: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; ; page++) {
    const more = await api<Item[]>(host, `${path}?per_page=${PAGE}&page=${page}`);
    items.push(...more);
    if (more.length < PAGE) return items;
  }
}
