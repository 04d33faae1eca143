import type { ReactElement } from 'react';
import { STATUS_NAMES } from '../../../core/index.ts';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import type { Lane } from './state.ts';

/** In the status's colour, unless it has no tasks. */
export function StatusName({ status, total }: Pick<Lane, 'status' | 'total'>): ReactElement {
  const { translate } = useLook();
  return (
    <Text tone={total ? status : 'muted'} bold={total > 0}>
      {translate(STATUS_NAMES[status])}
    </Text>
  );
}
