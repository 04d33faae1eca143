/** Git's settings, as they apply in one folder. */
import { askGit, git } from './run.ts';

export interface ConfigEntry {
  scope: string;
  /** The section and the name are in lower case. */
  key: string;
  /** Undefined for a key that stands alone, which means true. */
  value: string | undefined;
}

/** In the order in which git reads them, with every `include` and `includeIf` resolved. */
export async function readGitConfig(folder: string): Promise<ConfigEntry[]> {
  const fields = (await git(folder, 'config', '--list', '--show-scope', '-z')).split('\0');
  const entries = fields.flatMap((scope, at) => {
    const [, key, value] = (at % 2 === 0 && /^([^\n]+)(?:\n(.*))?$/s.exec(fields[at + 1] ?? '')) || [];
    return key ? { scope, key, value } : [];
  });
  // The last entries are the ones that t2a gives to each of its own calls, and not the user's.
  return entries.slice(
    0,
    entries.findLastIndex(({ key, scope }) => scope === 'command' && key === 'core.hookspath'),
  );
}

export function settingIn(config: readonly ConfigEntry[], key: string): string | undefined {
  const entry = config.findLast((one) => one.key === key);
  return entry && (entry.value ?? 'true');
}

export const isSet = (config: readonly ConfigEntry[], key: string): boolean =>
  !/^(false|no|off|0|)$/i.test(settingIn(config, key) ?? '');

/** The names of the subsections that have this key: `subsectionsWith(config, 'remote', 'url')` lists the remotes. */
export function subsectionsWith(config: readonly ConfigEntry[], section: string, name: string): string[] {
  const pattern = new RegExp(`^${section}\\.(.+)\\.${name}$`);
  return [...new Set(config.flatMap(({ key }) => pattern.exec(key)?.[1] ?? []))];
}

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** Formats the entries as a config file, because `git config` would need a new process for each entry. */
export function configText(entries: readonly Omit<ConfigEntry, 'scope'>[]): string {
  return entries
    .map(({ key, value }) => {
      const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/s.exec(key) ?? [];
      const heading = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
      return `[${heading}]\n\t${name}${value === undefined ? '' : ` = ${quoted(value)}`}\n`;
    })
    .join('');
}

/** The file of ignore rules that `core.excludesFile` names, if it is set. */
export const globalIgnoreFile = async (folder: string): Promise<string | undefined> =>
  (await askGit(folder, 'config', '--path', 'core.excludesFile'))?.trim();
