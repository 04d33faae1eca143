import { isDeepStrictEqual } from 'node:util';
import { Box } from 'ink';
import { Fragment, memo, type ReactElement } from 'react';
import { useLook } from '../hooks/use-look.ts';
import { useView } from '../hooks/use-view.ts';
import { hasRules, isCompact } from '../room.ts';
import type { ViewContext } from '../screen.ts';
import { FILTER } from '../screens/wording.ts';
import { cells, cut } from '../text/cells.ts';
import { safeLine } from '../text/safe-text.ts';
import { type HeaderFact, headerFacts } from './header-facts.ts';
import { Rule } from './rule.tsx';
import { Text } from './text.tsx';
import { HEADER } from './wording.ts';

/** The project and the filter on the left, and how the work stands on the right. */
export function Header(): ReactElement {
  const view = useView();
  const { shared, translate, symbols, width } = view;
  const project = shared.scope.allProjects
    ? translate(HEADER.allProjects)
    : safeLine(shared.overview?.projectName ?? '');
  const logo = isCompact(view) && project ? '' : shared.still ? 't2a' : ' t2a ';
  const filter = filterOf(view);
  const name = `${logo && ' '}${filter ? cut(project, Math.floor(width / 5), symbols.ellipsis) : project}`;
  const leftWidth = 1 + cells(logo + name + (filter ? filter.words + filter.count : ''));
  const facts = headerFacts(width - 2 - Math.min(leftWidth, filter ? width : Math.floor(width / 3)), view);
  return (
    <>
      <HeaderLine logo={logo} name={name} filter={filter} facts={facts} />
      {hasRules(shared) && <Rule />}
    </>
  );
}

interface HeaderLineProps {
  logo: string;
  name: string;
  filter: { words: string; count: string } | undefined;
  facts: readonly HeaderFact[];
}

const HeaderLine = memo(function HeaderLine({ logo, name, filter, facts }: HeaderLineProps): ReactElement {
  const { symbols } = useLook();
  return (
    <Box height={1} paddingX={1} columnGap={1} justifyContent="space-between" flexShrink={0}>
      <Text wrap="truncate">
        <Text tone="accent" bold inverse>
          {logo}
        </Text>
        <Text bold>{name}</Text>
        <Text tone="accent" bold>
          {filter?.words}
        </Text>
        <Text tone="muted">{filter?.count}</Text>
      </Text>
      {facts.length > 0 && (
        <Box flexShrink={0}>
          <Text tone="muted">
            {facts.map(({ words, hasLiveDot, ...style }, index) => (
              <Fragment key={words}>
                {index > 0 && ` ${symbols.dot} `}
                {hasLiveDot && <Text tone="success">{symbols.live} </Text>}
                <Text {...style}>{words}</Text>
              </Fragment>
            ))}
          </Text>
        </Box>
      )}
    </Box>
  );
}, isDeepStrictEqual);

function filterOf({ shared, translate, symbols, width }: ViewContext): HeaderLineProps['filter'] {
  const { filter, overview } = shared;
  if (!filter || !overview?.filtered) return undefined;
  const { of, searching } = overview.filtered;
  const passing = Object.values(overview.counts).reduce((sum, count) => sum + count);
  return {
    words: `  ${cut(`/${safeLine(filter)}`, Math.floor(width / 3), symbols.ellipsis)}`,
    count: ` ${translate(FILTER.passing(passing, of))}${searching ? symbols.ellipsis : ''}`,
  };
}
