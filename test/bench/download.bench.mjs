import { execSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { bytesFetched, PAGES } from '../package/downloads.mjs';

const THREE_BOX = `
  import * as THREE from 'three/webgpu';
  const renderer = new THREE.WebGPURenderer({ antialias: true });
  const scene = new THREE.Scene();
  scene.add(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()), new THREE.DirectionalLight());
  renderer.setAnimationLoop(() => renderer.render(scene, new THREE.PerspectiveCamera()));`;

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

export default async function (session) {
  execSync('npm run build', { cwd: ROOT, stdio: ['ignore', 'ignore', 'pipe'] });
  const { outputFiles } = await esbuild.build({
    stdin: { contents: THREE_BOX, resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const peer = gzipSync(outputFiles[0].contents).length;
  const rows = [];
  for (const page of Object.values(PAGES)) {
    const ours = await bytesFetched(session, page);
    rows.push({
      work: `Bytes fetched for ${page.work}, gzip`,
      ours: kilobytes(ours),
      ...(page === PAGES.box && {
        peer: `three.js ${kilobytes(peer)}`,
        result: `${(ours / peer).toFixed(2)} of its size`,
      }),
      target: `at most ${page.limit / 1000} kB`,
      met: ours <= page.limit,
    });
  }
  return rows;
}
