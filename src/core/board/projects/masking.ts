/** Which secrets are masked in the text that a call stores. */

import os from 'node:os';
import path from 'node:path';
import type { Mask } from '../../base/text/mask.ts';
import type { Session } from '../session.ts';
import { peek } from '../transaction.ts';
import { gitFoldersOn } from './ties.ts';

/** The checkouts that the board's projects have on the machine `host`. */
export const checkoutsOn = (session: Session, { host }: { host: string }): string[] =>
  peek(session, ({ db }) => gitFoldersOn(db, host)).map((folder) => path.dirname(folder));

/**
 * Masks the caller's secrets, and those of every project on the board. All projects share one file, and a call can reach
 * any of them, through a parent or a row of an import for example.
 */
export const maskOf = (session: Session): Mask => session.mask(() => checkoutsOn(session, { host: os.hostname() }));
