import { Box } from 'ink';
import { memo, type ReactElement } from 'react';
import type { FileDiff, LineComment } from '../../../core/index.ts';
import { ListRow } from '../../components/list-row.tsx';
import { Text } from '../../components/text.tsx';
import type { Size } from '../../geometry.ts';
import { useEdge } from '../../hooks/use-edge.ts';
import { useLook } from '../../hooks/use-look.ts';
import { FileLabel } from './file-label.tsx';
import { REVIEW } from './wording.ts';

/** The cursor's column, the border, and a space inside each. */
const MARGINS = 4;

interface FileListProps extends Size {
  files: readonly FileDiff[];
  /** The index of the file at the cursor, or -1 in the summary. */
  current: number;
  comments: readonly LineComment[];
}

/** The summary and the files, beside the diff. A list too long to show keeps the current file in the middle. */
export const FileList = memo(function FileList({
  files,
  current,
  comments,
  width,
  height,
}: FileListProps): ReactElement {
  const { translate } = useLook();
  const edge = useEdge('right');
  const room = height - 1;
  const first = Math.max(0, Math.min(current - Math.floor(room / 2), files.length - room));
  const entry = (index: number, label: ReactElement): ReactElement => (
    <ListRow
      key={index}
      target={{ kind: 'file', index }}
      emphasis={index === current ? 'selected' : undefined}
      paddingLeft={2}
    >
      {label}
    </ListRow>
  );
  return (
    <Box width={width} flexShrink={0} flexDirection="column" {...edge}>
      {entry(-1, <Text>{translate(REVIEW.summary)}</Text>)}
      {files
        .slice(first, first + room)
        .map((file, at) =>
          entry(
            first + at,
            <FileLabel
              file={file}
              width={width - MARGINS}
              hasComments={comments.some(({ path }) => path === file.path)}
            />,
          ),
        )}
    </Box>
  );
});
