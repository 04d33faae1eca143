import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { calendarDay, type TaskDetail as Detail, type Phrase } from '../../../core/index.ts';
import { PLAN } from '../../cards/wording.ts';
import { KeyHints } from '../../components/key-hint.tsx';
import { Rule } from '../../components/rule.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useView } from '../../hooks/use-view.ts';
import { LinkList } from './links.tsx';
import { Prose, RestInShell, useOutcomes } from './prose.tsx';
import { Summary } from './summary.tsx';
import { Timeline } from './timeline.tsx';
import { DETAIL } from './wording.ts';

/** Longer lines are hard to read. */
export const WIDEST_DETAIL = 100;

interface TaskDetailProps {
  detail: Detail;
  /** The linked task that the keyboard is on. */
  picked?: number | undefined;
  /** Leads with what a person needs to judge a result or answer a question. */
  outcomeFirst?: boolean;
}

/** A task in full, as wide as the room. It belongs in a `ScrollArea`, where it renders only what shows. */
export function TaskDetail({ detail, picked, outcomeFirst = false }: TaskDetailProps): ReactElement {
  const { card, parent, children, deps, dependents } = detail;
  const { width, now, actionsFor } = useView();
  const outcomes = useOutcomes(detail);
  const content = card.content.trim() ? <Prose taskId={card.id} source={card.content} markdown /> : null;
  return (
    <Box flexDirection="column" flexShrink={0} width={width} rowGap={1}>
      <Box flexDirection="column">
        <Summary card={card} />
        {!outcomeFirst && <KeyHints hints={actionsFor(card)} task={card} />}
      </Box>
      {!outcomeFirst && content}
      {outcomes.map(({ title, ...passage }) => (
        <Section key={title.en} title={title}>
          <Prose taskId={card.id} {...passage} />
        </Section>
      ))}
      {outcomeFirst && content && <Section title={DETAIL.content}>{content}</Section>}
      {parent && (
        <Section title={PLAN.parent}>
          <LinkList tasks={[parent]} total={1} picked={picked} />
        </Section>
      )}
      {children.length > 0 && (
        <Section title={PLAN.childList}>
          <LinkList tasks={children} total={detail.childCount} picked={picked} />
        </Section>
      )}
      {deps.length > 0 && (
        <Section title={DETAIL.needs}>
          <LinkList tasks={deps} total={detail.depCount} pending={card.waiting_on} picked={picked} />
        </Section>
      )}
      {dependents.length > 0 && (
        <Section title={DETAIL.holdsUp}>
          <LinkList tasks={dependents} total={detail.dependentCount} picked={picked} />
        </Section>
      )}
      {detail.tracks.length + detail.history.length > 0 && (
        <Section title={DETAIL.timeline}>
          {detail.earlier ? <RestInShell command={`t2a task logs ${card.id}`} /> : null}
          <Timeline detail={detail} today={calendarDay(now)} />
        </Section>
      )}
    </Box>
  );
}

function Section({ title, children }: { title: Phrase; children: ReactNode }): ReactElement {
  return (
    <Box flexDirection="column">
      <Box columnGap={1}>
        <Text bold>{useLook().translate(title)}</Text>
        <Rule flexGrow={1} />
      </Box>
      {children}
    </Box>
  );
}
