/** The command and tool references are made from the program's own declarations. */
import { test } from 'vitest';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { COMMANDS } from '../../src/commands/registry.ts';
import { listingOf } from '../../src/mcp/tool.ts';
import { toolsIn } from '../../src/mcp/tools/index.ts';
import { expectGenerated, markdownTable } from '../support/generated.ts';

const code = (text: string) => `\`${text}\``;
/** Outside code spans, Markdown would take `<name>` for a tag. */
const prose = (text: string) => text.replace(/`[^`]*`|</g, (found) => (found === '<' ? '&lt;' : found));

function sectionOf({ path, aliases, synopsis, description, details, flags, examples }) {
  const also = aliases.length > 0 ? ` (also ${aliases.map(code).join(', ')})` : '';
  const flagRows = flags.map((flag) => [code(flag.usage), prose(flag.description)]);
  return [
    `## ${path}`,
    code(synopsis) + also,
    prose(`${description}. ${details}`.trim()),
    flags.length > 0 && markdownTable(['Flag', 'Meaning'], flagRows),
    ['```sh', ...examples.flatMap(({ what, command }) => [`# ${what}`, command]), '```'].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

test('the command reference is current', async () => {
  const commands = await Promise.all(COMMANDS.map(describeCommand));
  const index = commands.map(({ path, description }) => [
    `[${path}](#${path.replaceAll(' ', '-')})`,
    prose(description),
  ]);
  await expectGenerated('docs/commands.md', {
    commands: [markdownTable(['Command', 'Does'], index), ...commands.map(sectionOf)].join('\n\n'),
  });
});

test('the tool reference is current', async () => {
  const rows = toolsIn('all').map((tool) => {
    const { properties, required = [] } = listingOf(tool).inputSchema;
    const names = Object.keys(properties).map((name) => (required.includes(name) ? `${name}*` : name));
    return [code(tool.name) + (tool.inLoop ? ' †' : ''), code(names.join(', ')), prose(tool.description)];
  });
  await expectGenerated('docs/mcp.md', { tools: markdownTable(['Tool', 'Arguments', 'What the agent is told'], rows) });
});
