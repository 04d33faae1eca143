/** One task on the whole screen, from which its parent, children, prerequisites and dependents can be reached. */
import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { TaskDetail as Detail } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import { Paragraph } from '../../components/paragraph.tsx';
import { Room } from '../../components/room.tsx';
import { ScrollArea } from '../../components/scroll-area.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { screenKeys } from '../../keys/binding.ts';
import { SCROLL_KEYS } from '../../keys/scrolling.ts';
import { KEY_GROUPS, KEY_HELP, KEY_HINTS, NOT_NOW } from '../../keys/wording.ts';
import { scrollByWheel } from '../../mouse/gestures.ts';
import type { ScreenKind, ScreenProps } from '../../screen.ts';
import { TaskDetail, WIDEST_DETAIL } from './task-detail.tsx';
import { DETAIL } from './wording.ts';

interface TaskState {
  id: number;
  /** Absent once the task has been removed. */
  detail?: Detail | undefined;
  scroll: number;
  /** The linked task that Enter goes to. */
  picked?: number | undefined;
}

export function openTask(app: App, id: number): void {
  app.push(TASK_SCREEN, { id, scroll: 0 });
}

function TaskScreen({ state: { id, detail, picked, scroll }, set }: ScreenProps<TaskState>): ReactElement {
  const { translate } = useLook();
  const room = useRoom();
  const width = Math.min(WIDEST_DETAIL, room.width - 3);
  return (
    <ScrollArea height={room.height} scroll={scroll} onClamp={(scroll) => set({ scroll })}>
      <Box paddingLeft={Math.floor((room.width - width) / 2)}>
        <Room width={width} height={room.height}>
          {detail ? (
            <TaskDetail detail={detail} picked={picked} />
          ) : (
            <Paragraph tone="warning">{translate(DETAIL.gone(id))}</Paragraph>
          )}
        </Room>
      </Box>
    </ScrollArea>
  );
}

function linkedIds({ detail }: TaskState): number[] {
  const linked = detail ? [detail.parent ?? [], detail.children, detail.deps, detail.dependents] : [];
  return linked.flat().map(({ id }) => id);
}

const TASK_SCREEN: ScreenKind<TaskState> = {
  load(state, queries) {
    const next = { ...state, detail: queries.detail(state.id) };
    const picked = linkedIds(next).find((id) => id === state.picked);
    return { ...next, picked };
  },
  View: TaskScreen,
  onMouse: (input, _target, context) => scrollByWheel(input, context),
  selectedTask: (state) => state.detail?.card,
};

export const TASK_SCREEN_KEYS = screenKeys(TASK_SCREEN, KEY_GROUPS.reading, [
  ...SCROLL_KEYS,
  {
    keys: ['tab'],
    help: KEY_HELP.pickLink,
    hint: KEY_HINTS.links,
    disabled: ({ state }) => (linkedIds(state).length ? undefined : NOT_NOW.noLinks),
    run({ app, state, set }) {
      const ids = linkedIds(state);
      set({ picked: ids[(ids.indexOf(state.picked ?? 0) + 1) % ids.length] });
      // The layout scrolls to the link, in time for the frame that ends this key.
      app.renderNow();
    },
  },
  {
    keys: ['enter'],
    help: KEY_HELP.followLink,
    hint: KEY_HINTS.follow,
    disabled: ({ state }) => (state.picked === undefined ? NOT_NOW.noLinkPicked : undefined),
    run: ({ app, state }) => openTask(app, state.picked ?? state.id),
  },
  { keys: ['f'], help: KEY_HELP.back, run: ({ app }) => app.pop() },
]);
