/** Runs before each test file, so that code which reads this process's own environment never finds the real home folder. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

const home = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-home-')));
// Without these variables, state and settings go under the home folder, as they do for a test's child processes.
for (const name of Object.keys(process.env)) if (/^XDG_\w+_HOME$/.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: home, USERPROFILE: home });
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
