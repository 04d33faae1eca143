/** A flag for each editable field. Clipanion finds options among a command's own properties, so they are assigned. */
import { FIELDS, type FieldInput, type FieldName, inputWording, mapFields, T2aError } from '../../core/index.ts';
import { Option, type T2aCommand } from '../shell/index.ts';
import { readText } from '../shell/stdio.ts';

const flagOf = (name: FieldName): string => `--${name.replaceAll('_', '-')}`;

export function fieldFlags(names: readonly FieldName[]): FieldInput {
  return mapFields(names, (name) => {
    const { kind, help: description } = FIELDS[name];
    if (kind === 'boolean') return Option.Boolean(flagOf(name), { description });
    return kind === 'list' ? Option.Array(flagOf(name), { description }) : Option.String(flagOf(name), { description });
  });
}

/** The values that the command was given for these flags. One long text may be `-`, which stands for stdin. */
export async function readFieldFlags(command: T2aCommand, names: readonly FieldName[]): Promise<FieldInput> {
  const given = mapFields(names, (name) => (command as FieldInput)[name]);
  const piped = names.filter((name) => FIELDS[name].kind === 'text' && given[name] === '-');
  if (piped.length > 1) throw new T2aError('USAGE', inputWording.notTogether(piped.map((name) => `${flagOf(name)} -`)));
  for (const name of piped) given[name] = await readText(command.context.output);
  return given;
}
