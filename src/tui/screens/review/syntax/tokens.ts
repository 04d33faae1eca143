/** The colour of each character of some code, by highlight.js's grammars. */
import { common, createLowlight } from 'lowlight';
import type { Role } from '../../../theme.ts';

const lowlight = createLowlight(common);
// The grammars know their usual extensions. These files borrow the nearest grammar.
lowlight.registerAlias({
  bash: ['dockerfile', 'env'],
  ini: ['cfg', 'editorconfig', 'properties'],
  java: ['dart', 'gradle', 'groovy', 'scala'],
  json: ['jsonl', 'ipynb'],
  markdown: ['mdx'],
  python: ['pyi', 'bzl'],
  ruby: ['gemfile', 'rake', 'rakefile'],
  xml: ['astro', 'csproj', 'htm', 'svelte', 'vue'],
});

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

const SCOPES: Partial<Record<Role, string>> = {
  keyword: 'keyword doctag name selector-tag template-tag bullet',
  string: 'string regexp code link',
  constant: 'number literal symbol variable template-variable meta',
  definition: 'title section selector-class selector-id',
  type: 'type built_in attr attribute selector-pseudo',
  comment: 'comment quote',
};
const ROLES = new Map(
  Object.entries(SCOPES).flatMap(([role, scopes]) => scopes.split(' ').map((scope) => [`hljs-${scope}`, role as Role])),
);

function rolesIn(node: Node, outer?: Role): (Role | undefined)[] {
  if (node.type === 'text') return Array(node.value.length).fill(outer);
  if (node.type !== 'element') return [];
  const [scope = ''] = node.properties.className as string[];
  // What is interpolated into a string is code again.
  const role = scope === 'hljs-subst' ? undefined : (ROLES.get(scope) ?? outer);
  return node.children.flatMap((child) => rolesIn(child, role));
}

/** A hunk often starts inside a comment or a docstring. This is the opening that the grammar then needs to see first. */
function missingOpening(language: string, lines: readonly string[]): string {
  if (/^pyi?$/.test(language)) {
    const at = lines.findIndex((line) => line.includes('"""'));
    return at > 0 && lines[at]?.trim() === '"""' && !/[:(]$/.test(lines[at - 1] ?? '') ? '"""' : '';
  }
  return !/^(mdx?|markdown)$/.test(language) && /^\s+\*( |\/|$)/.test(lines[0] ?? '') ? '/*' : '';
}

/** For each line, the role of each of its UTF-16 units. A file in an unknown language has none. */
export function rolesOf(path: string, lines: readonly string[]): (Role | undefined)[][] {
  const language = path.toLowerCase().split(/[./]/).at(-1) ?? '';
  if (!lowlight.registered(language)) return [];
  const opening = missingOpening(language, lines);
  const roles = lowlight.highlight(language, opening + lines.join('\n')).children.flatMap((node) => rolesIn(node));
  let next = opening.length;
  return lines.map(({ length }) => {
    const start = next;
    next += length + 1;
    return roles.slice(start, start + length);
  });
}
