// Runs before `npm pack` and in an install from git. There, as in a fresh clone, the build tools may be missing.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { root } from './stamp.mjs';
import { npm, step } from './steps.mjs';

if (!existsSync(path.join(root, 'node_modules', 'esbuild'))) {
  // npm passes its own flags on to scripts. These flags keep this install local, even under `npm install --global`.
  const local = ['--global=false', '--location=project', '--dry-run=false', '--prefix=.'];
  npm('installing the build tools', ['ci', '--ignore-scripts', '--include=dev', ...local]);
}
step('building', process.execPath, ['scripts/build.mjs']);
