// An npm registry on loopback that holds one package.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';

export const PACKAGE = 'shop-greeting';

/** The package is put together in `folder`. */
export async function startRegistry(folder) {
  const manifest = { name: PACKAGE, version: '1.0.0' };
  mkdirSync(path.join(folder, 'package'), { recursive: true });
  writeFileSync(path.join(folder, 'package/package.json'), JSON.stringify(manifest));
  const tarball = execFileSync('tar', ['-czf', '-', 'package'], { cwd: folder });
  const server = createServer((request, response) => {
    if (request.url.endsWith('.tgz')) return response.end(tarball);
    if (!request.url.endsWith(`/${PACKAGE}`)) return response.writeHead(404).end();
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `${url}/${PACKAGE}/-/${PACKAGE}-1.0.0.tgz` } } };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ name: PACKAGE, 'dist-tags': { latest: '1.0.0' }, versions }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  server.unref();
  return url;
}
