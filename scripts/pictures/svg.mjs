// A captured screen as SVG. Every word is placed on its own cell, so the picture lines up in any monospace font.
import stringWidth from 'string-width';

const [CELL, ROW, MARGIN] = [8.4, 18, 14];
const [INK, PAPER] = ['#d8dee9', '#15181e'];
const FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'Noto Sans Mono CJK SC', monospace";

/** The board uses only xterm's colour cube and greys. */
function rgb(number) {
  const level = (step) => step && 55 + step * 40;
  const cube = number - 16;
  const channels =
    number >= 232
      ? Array(3).fill(8 + (number - 232) * 10)
      : [36, 6, 1].map((unit) => level(Math.floor(cube / unit) % 6));
  return `rgb(${channels})`;
}

function restyled(before, parameters) {
  let style = before;
  for (const [code, ground, colour] of parameters.matchAll(/([34])8;5;(\d+)|\d+/g)) {
    const change = ground
      ? { [ground === '3' ? 'ink' : 'paper']: rgb(Number(colour)) }
      : { 1: { bold: true }, 22: { bold: false }, 39: { ink: undefined }, 49: { paper: undefined } }[code];
    style = code === '0' ? {} : { ...style, ...change };
  }
  return style;
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const pixels = (cells) => Number((cells * CELL).toFixed(1));

function shapesOf(text, column, row, { ink = INK, paper, bold }) {
  const top = MARGIN + row * ROW;
  const at = (before) => `x="${MARGIN + pixels(column + stringWidth(before))}"`;
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const look = `textLength="${pixels(stringWidth(word))}" fill="${ink}"${bold ? ' font-weight="bold"' : ''}`;
    return `<text ${at(text.slice(0, index))} y="${top + ROW - 5}" ${look}>${escaped(word)}</text>`;
  });
  const ground =
    paper && `<rect ${at('')} y="${top}" width="${pixels(stringWidth(text))}" height="${ROW}" fill="${paper}"/>`;
  return (ground ?? '') + words.join('');
}

export function svgOf(screen, columns) {
  // tmux carries a style over from one row to the next.
  let style = {};
  const rows = screen
    .replace(/\n$/, '')
    .split('\n')
    .map((line, row) => {
      let column = 0;
      return line.split('\x1b[').map((piece, index) => {
        const end = index ? piece.indexOf('m') : -1;
        const text = piece.slice(end + 1);
        if (index) style = restyled(style, piece.slice(0, end));
        column += stringWidth(text);
        return text && shapesOf(text, column - stringWidth(text), row, style);
      });
    });
  const [width, height] = [pixels(columns) + 2 * MARGIN, rows.length * ROW + 2 * MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="${FONTS}" font-size="14" shape-rendering="crispEdges">
<title>The t2a board</title>
<rect width="${width}" height="${height}" rx="8" fill="${PAPER}" shape-rendering="auto"/>
${rows.map((shapes) => shapes.join('')).join('\n')}
</svg>
`;
}
