// The licence notices of every package that has code in a bundle.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './stamp.mjs';

const read = (...parts) => readFileSync(path.join(root, ...parts), 'utf8').trim();

/** These are MIT-licensed but published with no licence file. Each line is from the package's own README or source. */
const COPYRIGHTS = {
  clipanion: 'Copyright © 2019 Mael Nison',
  'yoga-layout': 'Copyright (c) Meta Platforms, Inc. and affiliates.',
};

function licenceOf(folder, { name, license }) {
  const files = readdirSync(path.join(root, folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  if (files.length > 0) return files.map((file) => read(folder, file)).join('\n\n');
  if (license === 'MIT' && COPYRIGHTS[name]) return read('LICENSE').replace(/^Copyright .*$/m, COPYRIGHTS[name]);
  throw new Error(`${name} is bundled but has no licence file: add its copyright line to scripts/notices.mjs.`);
}

/** `inputs` are the bundled files' paths, from the root. */
export function noticesFor(inputs) {
  const folders = inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const notices = [...new Set(folders)].map((folder) => {
    const manifest = JSON.parse(read(folder, 'package.json'));
    return `${manifest.name} ${manifest.version} (${manifest.license})\n\n${licenceOf(folder, manifest)}`;
  });
  const intro = 'The bundles in this folder hold code from these packages.';
  return `${[intro, ...new Set(notices.sort())].join(`\n\n${'-'.repeat(80)}\n`)}\n`;
}
