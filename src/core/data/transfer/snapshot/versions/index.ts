/** Every version of the export that can be read. Each is a table of fields that takes nothing from the model. */
import type { Version } from '../fields.ts';
import { VERSION_1 } from './version-1.ts';
import { VERSION_2 } from './version-2.ts';
import { VERSION_3 } from './version-3.ts';

/** Version 1 comes first, and the current version last. */
export const VERSIONS: readonly Version[] = [VERSION_1, VERSION_2, VERSION_3];

/** The version that is written. */
export const CURRENT = VERSION_3;
