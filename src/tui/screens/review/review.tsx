import { Box } from 'ink';
import { type ReactElement, useMemo } from 'react';
import { ScrollBar } from '../../components/scroll-area.tsx';
import { useRoom } from '../../hooks/use-room.ts';
import { FileList } from './file-list.tsx';
import { RowView } from './row-view.tsx';
import { Facts, PositionLine, Title } from './standing.tsx';
import { plan, type ReviewState } from './state.ts';

/** Only the rows that show are rendered. */
export function Review({ state }: { state: ReviewState }): ReactElement {
  const { list, width, height } = plan(useRoom());
  const { rows, scroll, cursor, changes, comments, query } = state;
  const files = useMemo(() => changes?.files ?? [], [changes]);
  const file = rows[cursor]?.file;
  const current = file ? files.indexOf(file) : -1;
  return (
    <>
      <Title state={state} />
      <Facts state={state} />
      <PositionLine state={state} current={current} />
      <Box height={height} flexShrink={0}>
        {list > 0 && <FileList files={files} current={current} comments={comments} width={list} height={height} />}
        <Box flexDirection="column" flexGrow={1}>
          {rows.slice(scroll, scroll + height).map((row, at) => {
            const index = scroll + at;
            return (
              <RowView
                key={index}
                row={row}
                index={index}
                selected={index === cursor}
                width={width}
                query={query}
                highlighter={state.inquiry.highlighter}
              />
            );
          })}
          <ScrollBar first={scroll} total={rows.length} height={height} />
        </Box>
      </Box>
    </>
  );
}
