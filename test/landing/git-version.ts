import { execFileSync } from 'node:child_process';

/** Whether the git on the path is older than this version, such as "2.46". */
export function gitIsBefore(version: string): boolean {
  const [installed = ''] = /\d+\.\d+/.exec(execFileSync('git', ['version'], { encoding: 'utf8' })) ?? [];
  return installed.localeCompare(version, 'en', { numeric: true }) < 0;
}
