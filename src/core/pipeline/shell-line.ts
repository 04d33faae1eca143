/** Running a `--check` or `--setup` line. */
import type { Exit, Launch, Launcher } from '../base/system/launch.ts';
import { Capture } from './output/capture.ts';

export interface LineResult extends Exit {
  line: string;
  passed: boolean;
  /** The end of what it printed. */
  output: string;
}

/** Rejects with the reason of `stop` if it was stopped, since that says nothing about the code. */
export type RunLine = (line: string, cwd: string, env?: Record<string, string>) => Promise<LineResult>;

export interface LineSettings extends Pick<Launch, 'env' | 'timeoutMs' | 'stop'> {
  launch: Launcher;
}

/** With a `capture`, the lines and their output go into a run's record. */
export function lineRunner({ launch, ...settings }: LineSettings, capture = new Capture('')): RunLine {
  return async (line, cwd, variables) => {
    const env = { ...settings.env, ...variables, PWD: cwd };
    capture.note(`\n$ ${line}\n`);
    const onOutput = capture.add.bind(capture);
    const exit = await launch({ ...settings, program: line, args: [], shell: true, stdin: '', cwd, env, onOutput });
    settings.stop.throwIfAborted();
    // Test runners differ in the stream on which they explain a failure.
    const output = Object.values(capture.takeEnds()).filter(Boolean).join('\n');
    return { ...exit, line, passed: exit.how === 0 && !exit.timedOut, output };
  };
}
