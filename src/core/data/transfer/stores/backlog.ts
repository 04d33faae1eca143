/** Finding a Backlog.md store, and gathering its files. */
import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { ancestors, leadsInside } from '../../../base/system/paths.ts';
import { readFields } from '../readers/backlog/fields.ts';
import { LINK_SKIPPED, noBacklogFolder } from '../wording.ts';
import { readAtMost, type Source, sourceFile } from './files.ts';

const ROOT_CONFIG = 'backlog.config.yml';
const CONFIGS = ['config.yml', 'config.yaml'];
const BACKLOG_ROOTS = ['backlog', '.backlog', '.'];
const BACKLOG_FOLDERS = ['tasks', 'completed', 'drafts', 'archive/tasks', 'archive/drafts'];
/** These hold no tasks, and are read so that the summary can say what was left out. */
const DOCUMENT_FOLDERS = ['docs', 'decisions', 'milestones'];

const isFolder = (candidate: string): boolean => existsSync(candidate) && statSync(candidate).isDirectory();

function isBacklog(root: string): boolean {
  const holdsMarkdown = (folder: string): boolean =>
    isFolder(folder) && readdirSync(folder).some((name) => /\.md$/i.test(name));
  const configured = CONFIGS.some((name) => existsSync(path.join(root, name))) && isFolder(path.join(root, 'tasks'));
  return (
    configured ||
    (/^\.?backlog$/.test(path.basename(root)) &&
      BACKLOG_FOLDERS.some((folder) => holdsMarkdown(path.join(root, folder))))
  );
}

interface BacklogPlace {
  root: string;
  /** Settings kept at the top of the repository. They replace those in the store's own folder. */
  config?: Source['files'][number];
}

function configuredIn(repository: string): BacklogPlace | undefined {
  const file = path.join(repository, ROOT_CONFIG);
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const config = { name: ROOT_CONFIG, bytes: readAtMost(file, LIMITS.batchBytes) };
  const named = readFields(sourceFile(config.name, config.bytes)).get('backlog_directory')?.values[0];
  const roots = (named ? [named.replaceAll('\\', '/')] : BACKLOG_ROOTS).map((one) => path.resolve(repository, one));
  const root = roots.find((one) => isFolder(one) && leadsInside(repository, one));
  if (!root) throw new T2aError('NOT_FOUND', noBacklogFolder(named ?? 'backlog')).at(ROOT_CONFIG);
  return { root, config };
}

/** `folder` is a repository, or the store's own folder. */
export function findBacklog(folder: string): BacklogPlace | undefined {
  const configured = configuredIn(folder);
  if (configured) return configured;
  if (BACKLOG_FOLDERS.some((one) => isFolder(path.join(folder, one)))) {
    const repository = ancestors(path.dirname(folder)).find((one) => existsSync(path.join(one, ROOT_CONFIG)));
    const above = repository === undefined ? undefined : configuredIn(repository);
    if (above?.root === path.resolve(folder)) return above;
  }
  const root = BACKLOG_ROOTS.map((one) => path.join(folder, one)).find(isBacklog);
  return root === undefined ? undefined : { root };
}

/** Links are not followed: a cloned repository must not be able to put another file's text on the board. */
export function readBacklog({ root, config }: BacklogPlace): Source {
  const source: Source = { files: config ? [config] : [], format: 'backlog', warnings: [] };
  let room: number = LIMITS.batchBytes;
  // The list grows as subfolders are found.
  const folders = ['.', ...BACKLOG_FOLDERS, ...DOCUMENT_FOLDERS].filter((one) => isFolder(path.join(root, one)));
  for (const folder of folders) {
    if (!leadsInside(root, path.join(root, folder))) {
      source.warnings.push({ where: folder, message: LINK_SKIPPED });
      continue;
    }
    const entries = readdirSync(path.join(root, folder), { withFileTypes: true })
      .filter((entry) =>
        folder === '.' ? !config && CONFIGS.includes(entry.name) : entry.isDirectory() || /\.md$/i.test(entry.name),
      )
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      const name = path.posix.join(folder, entry.name);
      const bytes = entry.isFile() ? readAtMost(path.join(root, name), room) : undefined;
      if (bytes) source.files.push({ name, bytes });
      else if (entry.isDirectory()) folders.push(name);
      else source.warnings.push({ where: name, message: LINK_SKIPPED });
      room -= bytes?.length ?? 0;
    }
  }
  return source;
}
