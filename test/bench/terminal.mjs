// A program on a real pseudo-terminal. Node cannot open one, so Python does, and only carries the bytes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import path from 'node:path';
import { benchEnv, scratch } from './measure.mjs';

const RELAY = `
import fcntl, os, select, struct, sys, termios
master, slave = os.openpty()
fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack('HHHH', int(sys.argv[2]), int(sys.argv[1]), 0, 0))
os.write(1, os.ttyname(slave).encode())
while True:
    for source in select.select([0, master], [], [])[0]:
        data = os.read(source, 65536)
        if not data: sys.exit()
        while data: data = data[os.write(1 if source == master else master, data):]
`;
const PROBE = path.join(import.meta.dirname, 'probe.cjs');
const LOCK_WAIT_MS = 20_000;

/** Ink writes each frame as one synchronised update. */
const FRAME_START = '\x1b[?2026h';
export const FRAME_END = '\x1b[?2026l';

/** Starts Node with `args`. Unless `probed` is false, `ask` reaches probe.cjs inside it. */
export async function inTerminal(args, { width = 200, height = 50, env, probed = true } = {}) {
  const relay = spawn('python3', ['-c', RELAY, width, height], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(relay, 'spawn').catch((cause) => {
    throw new Error('The board suite needs python3, to open a pseudo-terminal.', { cause });
  });
  const [device] = await once(relay.stdout.setEncoding('utf8'), 'data');
  const tty = openSync(device, constants.O_RDWR | constants.O_NOCTTY);
  const startedAt = performance.now();
  const child = spawn(process.execPath, [...(probed ? ['-r', PROBE] : []), ...args], {
    cwd: scratch,
    env: benchEnv({ TERM: 'xterm-256color', COLORTERM: 'truecolor', LANG: 'C.UTF-8', ...env }),
    stdio: [tty, tty, tty, ...(probed ? ['ipc'] : [])],
  });
  closeSync(tty);
  const exited = once(child, 'exit');
  const kill = () => child.kill();
  process.on('exit', kill);

  let unread = '';
  let check = () => {};
  const terminal = {
    startedAt,
    bytes: 0,
    frames: 0,
    lastOutputAt: 0,
    type: (keys) => relay.stdin.write(keys),
    lastFrame: () => unread.split(FRAME_START).at(-1).split(FRAME_END)[0].replaceAll('\r', ''),
    /** Forgets the output so far, so that `sees` waits for more. */
    forget() {
      unread = '';
    },
    /** Resolves, with the time, when `words` have been written. */
    sees: (words) =>
      new Promise((resolve, reject) => {
        const fail = () => reject(new Error(`The terminal never showed ${JSON.stringify(words)}:\n${unread}`));
        const timer = setTimeout(fail, LOCK_WAIT_MS);
        check = () => {
          if (!unread.includes(words)) return;
          clearTimeout(timer);
          check = () => {};
          resolve(terminal.lastOutputAt);
        };
        check();
      }),
    async ask(question) {
      child.send(question);
      return (await once(child, 'message'))[0];
    },
    /** Ends the program with `keys`, or else by killing it. */
    async close(keys) {
      process.off('exit', kill);
      if (keys) terminal.type(keys);
      else kill();
      await exited;
      relay.stdin.end();
    },
  };
  relay.stdout.on('data', (data) => {
    terminal.lastOutputAt = performance.now();
    terminal.bytes += Buffer.byteLength(data);
    terminal.frames += (unread.slice(1 - FRAME_END.length) + data).split(FRAME_END).length - 1;
    unread += data;
    check();
  });
  return terminal;
}
