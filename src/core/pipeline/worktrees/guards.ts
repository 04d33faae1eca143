/** What t2a never commits unasked. */
import { existsSync, lstatSync, readFileSync, readlinkSync, readSync } from 'node:fs';
import path from 'node:path';
import { withFile } from '../../base/system/files.ts';
import { askGit, git, tryGit } from '../../git/run.ts';
import { isInside } from '../../store/workspace/project-file.ts';
import { type Repository, splitNames } from './repository.ts';

/** `ignored_link` stands for an ignored folder, such as `node_modules`. It is expected, and needs no review. */
export type Risk = 'ignored_link' | 'link' | 'secret' | 'copy' | 'large' | 'name' | 'repository';

const LARGEST_BYTES = 10 * 1000 * 1000;
const ENV_FILE = /^\.env(\.(?!(.*\.)?(example|sample|template|dist|defaults)$).+)?$/;
/** The line break may be an escaped one, as in a cloud account's JSON key file. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\r?\n|\\n)|^PuTTY-User-Key-File-/;

function startOf(file: string): string {
  const bytes = Buffer.alloc(4096);
  return withFile(file, 'r', (descriptor) => bytes.toString('latin1', 0, readSync(descriptor, bytes)));
}

async function linkRisk({ root }: Repository, top: string, file: string): Promise<Risk | undefined> {
  // A pattern such as `node_modules/` matches only a folder, so git is asked in the user's checkout, where it is one.
  if ((await tryGit(root, ['check-ignore', '--quiet', '--no-index', '--', `./${file}/`])).ok) return 'ignored_link';
  const link = readlinkSync(path.join(top, file));
  return path.isAbsolute(link) || !isInside(top, path.resolve(top, file, '..', link)) ? 'link' : undefined;
}

/** A branch can carry only a pointer to a declared submodule's commit, and that helps only if others can fetch it. */
async function repositoryRisk(top: string, file: string): Promise<Risk | undefined> {
  const [folder, modules] = [path.join(top, file), path.join(top, '.gitmodules')];
  const declared = existsSync(modules) && readFileSync(modules, 'utf8').includes(`path = ${file}`);
  const unpublished = await askGit(folder, 'rev-list', '--max-count=1', 'HEAD', '--not', '--remotes', '--tags');
  return declared && unpublished === '' && (await askGit(folder, 'status', '--porcelain')) === ''
    ? undefined
    : 'repository';
}

/** Whether the user has committed these very bytes, as with a file that was only moved. */
async function isAlreadyTracked({ root }: Repository, top: string, file: string): Promise<boolean> {
  const tracked = await git(root, 'ls-tree', '-r', '--object-only', 'HEAD');
  return tracked.includes(await git(top, 'hash-object', '--', file));
}

/** A name that is not UTF-8 reaches t2a with replacement characters, under which git finds no file. */
export const isGarbled = (top: string, file: string): boolean =>
  file.includes('\uFFFD') && !existsSync(path.join(top, file));

/** Why a changed path should stay off the branch. Only a new file can be a secret or too large. */
export async function riskOf(
  repository: Repository,
  top: string,
  file: string,
  isNew: boolean,
): Promise<Risk | undefined> {
  const full = path.join(top, file);
  const stat =
    existsSync(path.dirname(full)) &&
    lstatSync(path.dirname(full)).isDirectory() &&
    lstatSync(full, { throwIfNoEntry: false });
  if (!stat) return undefined;
  if (stat.isDirectory()) return existsSync(path.join(full, '.git')) ? repositoryRisk(top, file) : undefined;
  if (stat.isSymbolicLink()) return linkRisk(repository, top, file);
  if (!isNew || !stat.isFile()) return undefined;
  if (ENV_FILE.test(path.basename(file))) return 'secret';
  const risk = stat.size > LARGEST_BYTES ? 'large' : PRIVATE_KEY.test(startOf(full)) ? 'secret' : undefined;
  return risk && (await isAlreadyTracked(repository, top, file)) ? undefined : risk;
}

/** The files to which `to` adds conflict markers. A file that needs such lines sets `conflict-marker-size`. */
export async function filesWithMarkers(top: string, from: string, to: string): Promise<string[]> {
  // `--check` alone also flags a heading's underline of seven `=`, so the file must have an arrow line too.
  const arrows = await tryGit(top, ['diff-tree', '-r', '-M', '-z', '--name-only', '-G^(<{7}|>{7}) ', from, to]);
  const marked: string[] = [];
  for (const file of splitNames(arrows.stdout)) {
    const checked = await tryGit(top, ['--literal-pathspecs', 'diff-tree', '-r', '--check', from, to, '--', file]);
    if (checked.stdout.includes(': leftover conflict marker')) marked.push(file);
  }
  return marked;
}
