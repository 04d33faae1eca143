/**
 * Saved settings come with a cloned repository and contain shell commands, so they apply only once this user has
 * accepted them.
 */
import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { findCheckout, usersFolder } from './checkout.ts';
import { findProjectFile, PROJECT_FILE } from './project-file.ts';
import { applyEdits, type FileChange, plannedSettings } from './repository-file.ts';
import {
  type GivenSettings,
  givenSettings,
  parseRunSettings,
  type RunSetting,
  type RunSettings,
  storedForm,
} from './run-settings.ts';
import { writeSettings } from './settings-file.ts';
import * as say from './wording.ts';
import { absolutePath, type Workspace } from './workspace.ts';

export type WorkingPlace = Pick<Workspace, 'env' | 'cwd'>;

export interface SavedRun {
  file: string;
  settings: RunSettings;
}

export interface SavedFile extends FileChange {
  run: Record<string, unknown>;
}

/**
 * The file whose existence says that these settings were accepted here. It is in the home folder, wherever the board
 * is.
 */
function acceptanceOf(
  place: WorkingPlace,
  { file, settings }: SavedRun,
): { receipt: string; accepted: Record<string, unknown> } {
  const repository = realpathSync(findCheckout(usersFolder(place.cwd))?.gitFolder ?? path.dirname(file));
  const accepted = { repository, run: storedForm(settings) };
  const digest = createHash('sha256').update(JSON.stringify(accepted)).digest('hex');
  return { receipt: absolutePath(place, `~/.t2a/accepted/${digest}.json`), accepted };
}

function accept(place: WorkingPlace, saved: SavedRun): void {
  const { receipt, accepted } = acceptanceOf(place, saved);
  writeSettings(receipt, accepted);
}

/** What the user's checkout has saved, accepted or not. */
export function readSavedRun(cwd: string): SavedRun | undefined {
  const found = findProjectFile(cwd);
  return found?.run === undefined ? undefined : { file: found.path, settings: parseRunSettings(found.run, found.path) };
}

export interface SavedRunInput {
  /** These win over what is saved. */
  given: GivenSettings;
  /** The settings that the caller has a use for. The default is all. */
  names?: readonly RunSetting[] | undefined;
  /** The user has seen the settings, and accepts them. */
  confirmed?: boolean | undefined;
}

/** The saved settings. Throws CONFIRM_REQUIRED until they are accepted, unless `given` overrides them all. */
export function acceptedSettings(place: WorkingPlace, { given, names, confirmed }: SavedRunInput): RunSettings {
  const saved = readSavedRun(place.cwd);
  if (!saved) return {};
  const settings = givenSettings(saved.settings, names);
  const overridden = givenSettings(given, names);
  const isUsed = Object.keys(settings).some((name) => !(name in overridden || given.off?.includes(name as RunSetting)));
  if (!isUsed || existsSync(acceptanceOf(place, saved).receipt)) return settings;
  const run = storedForm(saved.settings);
  if (!confirmed) throw new T2aError('CONFIRM_REQUIRED', say.notAccepted(saved.file, run), { path: saved.file, run });
  accept(place, saved);
  return settings;
}

/**
 * Saves and accepts these settings. They replace all of `run`, so that a command which the user has not typed is never
 * accepted along with them.
 */
export function saveRunSettings(place: WorkingPlace, settings: RunSettings): SavedFile {
  const folder = usersFolder(place.cwd);
  const file = findProjectFile(folder)?.path ?? path.join(findCheckout(folder)?.main ?? folder, PROJECT_FILE);
  const run = storedForm(settings);
  const edit = plannedSettings(path.dirname(file), file, { run });
  accept(place, { file, settings });
  applyEdits([edit]);
  return { path: file, change: edit.change, run };
}
