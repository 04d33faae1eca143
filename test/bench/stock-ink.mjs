// Ink as it is published, drawing the same rows again at each key: stock-ink.mjs <file of rows>.
import { readFileSync } from 'node:fs';
import { Box, render, Text } from 'ink';
import { createElement } from 'react';

const rows = readFileSync(process.argv[2], 'utf8').trimEnd().split('\n');
const frame = () =>
  createElement(
    Box,
    { flexDirection: 'column' },
    ...rows.map((row) => createElement(Text, { wrap: 'truncate' }, row || ' ')),
  );
const ink = render(frame(), {
  alternateScreen: true,
  incrementalRendering: true,
  interactive: true,
  // Ink writes nothing for an unchanged frame, so this tells the benchmark that it has finished.
  onRender: () => process.stdout.write('\x1b[?2026l'),
});
process.stdin.setRawMode(true).on('data', () => ink.rerender(frame()));
