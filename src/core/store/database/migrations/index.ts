/**
 * One migration for each format, and together the only definition of the schema: a new database runs them all.
 * A migration imports nothing from the rest of the core but SQL helpers, because the rest follows the newest format.
 */
import type { Sql } from '../sql.ts';
import { toFormat1 } from './format-1.ts';
import { toFormat2 } from './format-2.ts';
import { toFormat3 } from './format-3.ts';

/** Runs in a transaction, with foreign keys off. Returns the values that it had to repair, for the audit log. */
type Migration = (db: Sql, now: number) => object[];

/** The first makes format 1, the second makes format 2 from format 1, and so on. */
export const MIGRATIONS: readonly Migration[] = [toFormat1, toFormat2, toFormat3];
