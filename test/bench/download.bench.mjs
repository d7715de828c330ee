// What pages fetch and in how many round trips, beside the same pages written for Babylon Lite and three.js.
import { join } from 'node:path';
import * as vite from 'vite';
import { CACHE, ROOT } from '../../scripts/tooling/paths.mjs';
import { build } from '../package/built-site.mjs';
import { BOX_MODEL, figuresOf, lacking, MOST_WITHOUT_WEBGPU, PAGES } from '../package/downloads.mjs';

const PEERS = { babylon: 'Babylon Lite', three: 'three.js' };

const FIGURES = {
  bytes: ['Gzipped script fetched for', (bytes) => `${(bytes / 1000).toFixed(1)} kB`],
  tripsToModel: ['Round trips from the script to the request for the model, for', String],
  tripsToLastChunk: ['Round trips from the script to the last chunk, for', String],
};

/** Builds a page of peer-pages/ with Vite, as both libraries advise, and measures it as the kit's pages are. */
async function peerFigures(session, name) {
  const folder = join(CACHE, 'peer-pages', name);
  const input = join(ROOT, 'test/bench/peer-pages', `${name}.js`);
  await vite.build({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    base: './',
    build: { outDir: folder, target: 'es2022', rolldownOptions: { input, output: { entryFileNames: 'page.js' } } },
  });
  const markup = `<canvas width="32" height="24" data-model="${BOX_MODEL}"></canvas>`;
  return figuresOf(session, { folder, script: 'page.js', markup, use: () => window.drawn });
}

export default async function (session) {
  build();
  const peers = { model: [], shape: [] };
  for (const [page, measured] of Object.entries(peers))
    for (const [peer, label] of Object.entries(PEERS))
      measured.push([label, await peerFigures(session, `${peer}-${page}`)]);
  peers.viewer = peers.model;

  const rows = [];
  for (const [name, page] of Object.entries(PAGES)) {
    const ours = await figuresOf(session, page);
    for (const [figure, limit] of Object.entries(page.limits)) {
      const [title, shown] = FIGURES[figure];
      rows.push({
        work: `${title} ${page.work}`,
        ours: shown(ours[figure]),
        peer: peers[name]?.map(([label, theirs]) => `${label} ${shown(theirs[figure])}`).join(' | '),
        target: `at most ${shown(limit)}`,
        met: ours[figure] <= limit,
      });
    }
    if (!page.markup.includes('<meep-scene')) continue;
    const { bytes } = await figuresOf(session, lacking('no adapter', page));
    const [title, shown] = FIGURES.bytes;
    rows.push({
      work: `${title} ${page.work}, without WebGPU and with it`,
      ours: `${shown(bytes)} and ${shown(ours.bytes)}`,
      result: `${(bytes / ours.bytes).toFixed(2)} times`,
      target: `at most ${MOST_WITHOUT_WEBGPU} times`,
      met: bytes <= MOST_WITHOUT_WEBGPU * ours.bytes,
    });
  }
  return rows;
}
