import { Box, Spacer } from 'ink';
import type { ReactElement } from 'react';
import { type FileDiff, graphemes, truncate } from '../../../core/index.ts';
import { Rule } from '../../components/rule.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { cells } from '../../text/cells.ts';
import type { Role } from '../../theme.ts';
import type { ReviewedFile } from './doubts.ts';
import { Highlighted } from './highlighted.tsx';
import { oneRow } from './rows.ts';
import { visible } from './text.ts';
import { ABOUT_FILE } from './wording.ts';

/** The letters of `git status`. */
const CHANGES: Readonly<Record<FileDiff['change'], [letter: string, tone: Role]>> = {
  added: ['A', 'success'],
  deleted: ['D', 'danger'],
  modified: ['M', 'warning'],
  renamed: ['R', 'accent'],
};

const reversed = (text: string): string => graphemes(text).reverse().join('');

/** Shortens a path from the start, since its end names the file. */
export function pathWithin(path: string, width: number, ellipsis: string): string {
  const shown = visible(path);
  return cells(shown) <= width ? shown : reversed(truncate(reversed(shown), width, ellipsis));
}

function Counts({ added, removed }: Pick<FileDiff, 'added' | 'removed'>): ReactElement {
  return (
    <Text>
      {added > 0 && <Text tone="success"> +{added}</Text>}
      {removed > 0 && <Text tone="danger"> -{removed}</Text>}
    </Text>
  );
}

interface FileLabelProps {
  file: ReviewedFile;
  width: number;
  query?: string;
  isHeading?: boolean;
  hasComments?: boolean;
}

/** "M src/login.ts    +3 -1" */
export function FileLabel({
  file,
  width,
  query = '',
  isHeading = false,
  hasComments = false,
}: FileLabelProps): ReactElement {
  const { symbols, translate } = useLook();
  const { path, change, added, removed } = file;
  const [letter, tone] = CHANGES[change];
  const mark = (file.doubts?.length ? ` ${symbols.high}` : '') + (hasComments ? ` ${symbols.critical}` : '');
  // A heading needs no "binary" note, because the row under it says that the file is binary.
  const kind = file.binary && !isHeading ? ` ${translate(ABOUT_FILE.binaryInShort)}` : '';
  const beside = `${letter} ${mark}${kind}${isHeading ? ' ' : ''}${added ? ` +${added}` : ''}${removed ? ` -${removed}` : ''}`;
  return (
    <Box width={width}>
      <Text bold={isHeading}>
        <Text tone={tone}>{letter}</Text>{' '}
        <Highlighted piece={oneRow(pathWithin(path, width - cells(beside), symbols.ellipsis))} query={query} />
        <Text tone="warning">{mark}</Text>
      </Text>
      {isHeading ? <Rule flexGrow={1} marginLeft={1} /> : <Spacer />}
      {kind ? <Text tone="muted">{kind}</Text> : <Counts added={added} removed={removed} />}
    </Box>
  );
}
