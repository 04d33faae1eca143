import { Box } from 'ink';
import type { ReactElement } from 'react';
import { type Phrase, STATUSES } from '../../../core/index.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { ListPage, listRoom } from '../../components/list-page.tsx';
import { ListRow } from '../../components/list-row.tsx';
import { Text } from '../../components/text.tsx';
import { HEADER } from '../../components/wording.ts';
import { useView } from '../../hooks/use-view.ts';
import type { ScreenProps } from '../../screen.ts';
import { cells, cut } from '../../text/cells.ts';
import { safeLine } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';
import { PROJECTS } from '../wording.ts';
import { ALL, keyOf, type ProjectsState, type Row } from './state.ts';

interface Fact {
  tone: Role;
  of(row: Row): Phrase | undefined;
}

const WIDEST_NAME = 28;
/** A name gets this much before any fact does. */
const NARROWEST_NAME = 14;
const DESCRIPTIONS_FROM = 72;
const GAP = 2;

/** The columns after a project's name. A narrow terminal drops them from the left. */
const FACTS: readonly Fact[] = [
  { tone: 'doing', of: ({ counts }) => (counts.doing ? HEADER.working(counts.doing) : undefined) },
  { tone: 'warning', of: ({ needYou }) => (needYou ? HEADER.needYou(needYou) : undefined) },
  {
    tone: 'muted',
    of({ counts }) {
      const total = STATUSES.reduce((sum, status) => sum + counts[status], 0);
      return total ? PROJECTS.done(counts.done, total - counts.archive) : PROJECTS.noTasks;
    },
  },
];

export function ProjectList({ state: { rows, selection, scroll } }: ScreenProps<ProjectsState>): ReactElement {
  const view = useView();
  if (!rows.length) return <EmptyState {...PROJECTS} />;
  const { translate, symbols, shared } = view;
  const { width, height } = listRoom(view);
  const nameOf = ({ project }: Row): string => (project ? safeLine(project.name) : translate(PROJECTS.all));
  const wordsOf = (words: Phrase | undefined): string => (words ? translate(words) : '');
  const widest = (textOf: (row: Row) => string): number => Math.max(...rows.map((row) => cells(textOf(row))));
  const nameWidth = Math.min(WIDEST_NAME, widest(nameOf));
  const factsRoom = width - Math.min(NARROWEST_NAME, nameWidth) - 3;
  const columns = FACTS.map((fact) => ({ ...fact, width: widest((row) => wordsOf(fact.of(row))) }))
    .filter((column) => column.width > 0)
    .filter((_, at, all) => all.slice(at).reduce((used, column) => used + column.width + GAP, 0) <= factsRoom);
  return (
    <ListPage
      title={PROJECTS.title}
      note={<Text tone="muted">{rows.length - 1}</Text>}
      scroll={scroll}
      total={rows.length}
    >
      {rows.slice(scroll, scroll + height).map((row, y) => {
        const index = scroll + y;
        const selected = index === selection.index;
        const current = keyOf(row) === (shared.overview?.projectId ?? ALL);
        const about = width >= DESCRIPTIONS_FROM ? safeLine(row.project?.description ?? '') : '';
        const name = about ? cut(nameOf(row), nameWidth, symbols.ellipsis) : nameOf(row);
        return (
          <ListRow
            key={keyOf(row)}
            target={{ kind: 'row', index }}
            emphasis={selected ? 'selected' : undefined}
            paddingRight={1}
          >
            <Box {...(about ? { width: nameWidth + 2 + GAP, flexShrink: 0 } : { flexGrow: 1, flexBasis: 0 })}>
              <Text wrap="truncate">
                <Text tone="success">{current ? symbols.live : ' '} </Text>
                <Text tone={row.project ? undefined : 'accent'} bold={selected}>
                  {name}
                </Text>
              </Text>
            </Box>
            {about && (
              <Box flexGrow={1} flexBasis={0}>
                <Text tone="muted" wrap="truncate">
                  {about}
                </Text>
              </Box>
            )}
            {columns.map((column, x) => (
              <Box
                key={column.tone}
                width={column.width}
                marginLeft={x ? GAP : 1}
                flexShrink={0}
                justifyContent="flex-end"
              >
                <Text tone={column.tone}>{wordsOf(column.of(row))}</Text>
              </Box>
            ))}
          </ListRow>
        );
      })}
    </ListPage>
  );
}
