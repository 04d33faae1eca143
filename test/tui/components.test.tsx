import { Box } from 'ink';
import { expect, test } from 'vitest';
import { addTask, phrase } from '../../src/core/index.ts';
import { Heading } from '../../src/tui/components/heading.tsx';
import { ListRow } from '../../src/tui/components/list-row.tsx';
import { Paragraph } from '../../src/tui/components/paragraph.tsx';
import { ScrollArea } from '../../src/tui/components/scroll-area.tsx';
import { Text } from '../../src/tui/components/text.tsx';
import { SCROLL_KEYS } from '../../src/tui/keys/scrolling.ts';
import { testBoard } from '../support/board.ts';
import { openOn } from './harness.ts';

/** A board whose top screen is this component, and the first lines of that screen. */
function showing(View, state = {}, settings = {}) {
  const ui = openOn(testBoard(), { width: 30, height: 12, settings });
  ui.app.push({ View }, state);
  ui.app.draw();
  return {
    ...ui,
    lines: (count: number) =>
      ui
        .screen()
        .split('\n')
        .slice(1, 1 + count),
  };
}

test('Chinese wraps between characters, styled or not, but not before its punctuation', () => {
  const ui = showing(() => (
    <>
      <Paragraph width={8}>会话过期，跳转登录页</Paragraph>
      <Paragraph width={8}>
        a <Text tone="danger">会话已经过期</Text>
      </Paragraph>
      <Paragraph width={9} maxLines={2}>
        one two three four five
      </Paragraph>
    </>
  ));
  expect(ui.lines(7)).toEqual(['会话过', '期，跳转', '登录页', 'a 会话已', '经过期', 'one two', 'three…']);
  expect(ui.toneOf('经过期')).toBe('danger');
});

test('a scroll area stops at its end, and a click hits only the rows that show', () => {
  const ui = showing(
    ({ state, set }) => (
      <ScrollArea height={3} scroll={state.scroll} onClamp={(scroll) => set({ scroll })}>
        {[0, 1, 2, 3, 4, 5].map((index) => (
          <ListRow key={index} target={{ kind: 'row', index }} emphasis={index === 4 ? 'selected' : undefined}>
            <Text>row {index}</Text>
          </ListRow>
        ))}
      </ScrollArea>
    ),
    { scroll: 0 },
  );
  SCROLL_KEYS.find(({ keys }) => keys.includes('home')).run(ui.app.context(), -1);
  expect(ui.app.top.state.scroll).toBe(3);
  expect(ui.lines(3).map((line) => line.replace(/ {2,}/, ' '))).toEqual([' row 3', '▌row 4 ┃', ' row 5 ┃']);
  expect(ui.targetOf('row 3')).toEqual({ kind: 'row', index: 3 });
  expect(ui.app.terminal.targetAt({ x: 2, y: 0 })).toBeUndefined();
});

test.each([
  ['unicode', [` Log ${'─'.repeat(19)} note`, 'abcd…']],
  ['ascii', [` Log ${'-'.repeat(19)} note`, 'abcde']],
])('a heading fills its line, and long text is cut, in %s', (symbols, expected) => {
  const View = () => (
    <>
      <Heading title={phrase('Log', '日志')} note="note" />
      <Box width={5}>
        <Text wrap="truncate">abcdefgh</Text>
      </Box>
    </>
  );
  expect(showing(View, {}, { symbols }).lines(2)).toEqual(expected);
});

test('a placeholder that does not fit ends in an ellipsis', () => {
  const board = testBoard();
  addTask(board.as('ann'), { title: 'One' });
  const ui = openOn(board, { width: 30, height: 16 });
  ui.press('M');
  expect(ui.screen()).toMatch(/What should its.*…/);
});
