/** A brief that has no room for all of its text. */
import { LIMITS } from '../../../src/core/base/model.ts';
import type { Walker } from './walker.ts';

/** JSON takes six bytes for each of these characters, so a brief has room for only one such text. */
const TEXT = '\x01'.repeat(LIMITS.textBytes);

const TOUR = `
lead: task add Before
lead: task update @Before --status done --result - < ${TEXT}
lead: task add Above --content - < ${TEXT}
lead: task add Huge --parent @Above --on @Before --content - < ${TEXT}
lead: task update @Huge --result - < ${TEXT}
lead: task show @Huge
ann: task next`;

export const largeBrief = ({ walk }: Walker) => walk(TOUR);
