import { ASK_BACKGROUND } from './theme.ts';

/** Autowrap goes off, so that a character wider than we measured spoils one row instead of scrolling the screen. */
const BOARD_MODES = { on: '\x1b[?7l\x1b[?2004h', off: '\x1b[?2004l\x1b[?7h' };
/** Presses, drags and the wheel, in the SGR encoding. */
const MOUSE = { on: '\x1b[?1002h\x1b[?1006h', off: '\x1b[?1006l\x1b[?1002l' };

type Output = NodeJS.WritableStream & { isTTY?: boolean };

/** The modes that Ink does not look after: autowrap, bracketed paste and the mouse. */
export class TerminalModes {
  private mouse = false;
  private asked = false;

  constructor(private readonly stdout: Output) {}

  /** Turns the modes on, and returns a function that turns them off again. */
  enter(mouse: boolean): () => void {
    this.write(BOARD_MODES.on + (this.asked ? '' : ASK_BACKGROUND));
    this.asked = true;
    this.reportMouse(mouse);
    return () => {
      this.reportMouse(false);
      this.write(BOARD_MODES.off);
    };
  }

  reportMouse(wanted: boolean): void {
    if (wanted !== this.mouse) this.write(wanted ? MOUSE.on : MOUSE.off);
    this.mouse = wanted;
  }

  write(sequence: string): void {
    if (this.stdout.isTTY && this.stdout.writable) this.stdout.write(sequence);
  }
}
