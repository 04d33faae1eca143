import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../../core/index.ts';
import { Clickable } from '../../components/clickable.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { ProblemLine } from '../../components/problem-line.tsx';
import { ScrollBar } from '../../components/scroll-area.tsx';
import { Text } from '../../components/text.tsx';
import { TextField } from '../../components/text-field.tsx';
import type { TextInput } from '../../fields/field.ts';
import type { Size } from '../../geometry.ts';
import { useLook } from '../../hooks/use-look.ts';
import { useView } from '../../hooks/use-view.ts';
import type { ScreenProps } from '../../screen.ts';
import { cells } from '../../text/cells.ts';
import { safeLine } from '../../text/safe-text.ts';
import { formLayout, WIDEST } from './layout.ts';
import { type FormState, inputOf, ROWS, type RowName, rowsOf } from './state.ts';
import { FORM } from './wording.ts';

export function TaskForm({ state }: ScreenProps<FormState>): ReactElement {
  const view = useView();
  const { labelWidth, gap, total, height, scroll, sizeOf } = formLayout(state, view);
  const title = state.base ? FORM.edit(state.base.id) : FORM.add(safeLine(state.project ?? ''));
  return (
    <Dialog title={view.translate(title)} widest={WIDEST}>
      <Box flexDirection="column" flexShrink={0}>
        <Box flexDirection="column" height={height} rowGap={gap} overflowY="hidden" contentOffsetY={scroll}>
          {rowsOf(state).map((name, index) => {
            const focused = name === state.focus;
            return (
              <Clickable
                key={name}
                target={{ kind: 'row', index }}
                flexDirection={labelWidth ? 'row' : 'column'}
                flexShrink={0}
              >
                <Box width={labelWidth || undefined} flexShrink={0}>
                  <Text tone={focused ? 'accent' : 'muted'} bold={focused}>
                    {view.translate(ROWS[name].label)}
                  </Text>
                </Box>
                <Control name={name} input={inputOf(state, name)} focused={focused} {...sizeOf(name)} />
              </Clickable>
            );
          })}
        </Box>
        <ScrollBar first={scroll} total={total} height={height} />
      </Box>
      <ProblemLine problem={state.problem} />
    </Dialog>
  );
}

interface ControlProps extends Size {
  name: RowName;
  input: TextInput;
  focused: boolean;
}

function Control({ name, input, focused, width, height }: ControlProps): ReactElement {
  const { translate } = useLook();
  const { choices, placeholder } = ROWS[name];
  const chosen = choices?.[input.value];
  if (choices && chosen)
    return <Options all={Object.values(choices)} chosen={chosen} focused={focused} width={width} />;
  // A field that is not being edited is shown from its start.
  const field = focused ? input : { ...input, caret: 0, scroll: 0 };
  return (
    <TextField
      field={field}
      focused={focused}
      width={width}
      height={height}
      placeholder={placeholder ? translate(placeholder) : ''}
    />
  );
}

interface OptionsProps {
  all: readonly Phrase[];
  chosen: Phrase;
  focused: boolean;
  width: number;
}

/** Every option where they fit, and otherwise only the chosen one. */
function Options({ all, chosen, focused, width }: OptionsProps): ReactElement {
  const { translate, symbols } = useLook();
  const fits = cells(all.map((option) => `${symbols.pending} ${translate(option)}`).join('  ')) <= width;
  return (
    <Box>
      <Text tone={focused ? 'accent' : 'border'}>{focused ? symbols.selected : symbols.upright} </Text>
      <Box width={width} columnGap={2}>
        {(fits ? all : [chosen]).map((option) => (
          <Text key={option.en} tone={option === chosen ? undefined : 'muted'} wrap="truncate">
            {option === chosen ? <Text tone="accent">{symbols.live}</Text> : symbols.pending}{' '}
            <Text bold={option === chosen}>{translate(option)}</Text>
          </Text>
        ))}
      </Box>
    </Box>
  );
}
