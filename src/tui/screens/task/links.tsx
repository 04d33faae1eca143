/** The tasks that an opened task waits on or holds up. */
import { Box, type DOMElement } from 'ink';
import { memo, type ReactElement, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { type Dep, STATUS_NAMES } from '../../../core/index.ts';
import { Clickable } from '../../components/clickable.tsx';
import { Text } from '../../components/text.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { useViewport } from '../../hooks/use-viewport.ts';
import { cells, cut } from '../../text/cells.ts';
import { safeLine } from '../../text/safe-text.ts';
import { LANE } from '../board/wording.ts';

/** On one line, more links than this have no room for their titles. */
const MOST_TITLED = 2;
const MOST_SHORT_LINKS = 12;

interface LinksProps {
  tasks: readonly Dep[];
  /** How many there are, with those that were not read. */
  total: number;
  /** The ids of the tasks that are still waited for. By default, these are all the tasks that are not done. */
  pending?: readonly number[];
  /** The one that the keyboard is on. */
  picked?: number | undefined;
}

const isFinished = ({ id, status }: Dep, pending: LinksProps['pending']): boolean =>
  pending ? !pending.includes(id) : status === 'done';

export function LinkList({ tasks, total, pending, picked }: LinksProps): ReactElement {
  const list = useRef<DOMElement>(null);
  const viewport = useViewport();
  const line = tasks.findIndex(({ id }) => id === picked);
  const reveal = useEffectEvent((y: number) => list.current && viewport?.reveal(viewport.topOf(list.current) + y));
  useLayoutEffect(() => {
    if (line >= 0) reveal(line);
  }, [line]);
  return (
    <Box ref={list} flexDirection="column">
      <VirtualList items={tasks.map((task) => ({ task, height: 1 }))}>
        {({ task }) => <LinkRow task={task} finished={isFinished(task, pending)} picked={task.id === picked} />}
      </VirtualList>
      <More count={total - tasks.length} />
    </Box>
  );
}

/** Side by side, for an opened row. */
export function ShortLinks({ tasks, total, pending }: LinksProps): ReactElement {
  const { width } = useRoom();
  const shown = tasks.slice(0, MOST_SHORT_LINKS);
  return (
    <Box width={width} flexWrap="wrap" columnGap={2}>
      {shown.map((task) => (
        <Clickable key={task.id} target={{ kind: 'link', id: task.id }}>
          <Link task={task} finished={isFinished(task, pending)} width={total > MOST_TITLED ? 0 : width} />
        </Clickable>
      ))}
      <More count={total - shown.length} />
    </Box>
  );
}

interface LinkProps {
  task: Dep;
  finished: boolean;
  picked?: boolean;
}

const LinkRow = memo(function LinkRow(props: LinkProps): ReactElement {
  const { id, status } = props.task;
  const name = useLook().translate(STATUS_NAMES[status]);
  return (
    <Clickable target={{ kind: 'link', id }} justifyContent="space-between">
      <Link {...props} width={useRoom().width - cells(name) - 1} />
      <Text tone={status}>{name}</Text>
    </Clickable>
  );
});

/** "✓ #12 Title", with as much of the title as `width` allows. */
function Link({ task, finished, picked = false, width }: LinkProps & { width: number }): ReactElement {
  const { symbols } = useLook();
  const room = width - `+ #${task.id}`.length;
  return (
    <Text>
      <Text tone={finished ? 'success' : 'muted'}>{finished ? symbols.tick : symbols.pending} </Text>
      <Text tone="accent">#{task.id}</Text>
      {room > 0 && <Text inverse={picked}>{cut(` ${safeLine(task.title)}`, room, symbols.ellipsis)}</Text>}
    </Text>
  );
}

function More({ count }: { count: number }): ReactElement | null {
  const { translate, symbols } = useLook();
  if (count < 1) return null;
  return (
    <Text tone="muted">
      {symbols.ellipsis} {translate(LANE.more(String(count)))}
    </Text>
  );
}
