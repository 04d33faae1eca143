import stringWidth from 'string-width';

/** Mouse reports, as a terminal sends them, aimed at words on the screen. */
export function pointer(screen: () => string) {
  const at = (words: string, after = '') => {
    const lines = screen().split('\n');
    const from = lines.findIndex((line) => line.includes(after));
    const y = lines.findIndex((line, index) => index >= from && line.includes(words));
    if (from < 0 || y < 0) throw new Error(`"${words}" is not on the screen:\n${screen()}`);
    return `${stringWidth(lines[y].slice(0, lines[y].indexOf(words))) + 1};${y + 1}`;
  };
  const report = (code: number, end: string) => (words: string, after?: string) =>
    `\x1b[<${code};${at(words, after)}${end}`;
  const [down, up] = [report(0, 'M'), report(0, 'm')];
  return {
    down,
    up,
    rightDown: report(2, 'M'),
    dragTo: report(32, 'M'),
    wheelUp: report(64, 'M'),
    wheelDown: report(65, 'M'),
    wheelSideways: report(66, 'M'),
    /** The first `words` on or below the line that holds `after`. */
    click: (words: string, after?: string) => down(words, after) + up(words, after),
  };
}
