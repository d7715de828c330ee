// GI_SCENES=cornell,doorway chooses the scenes.
import { percent } from './gi-steps.mjs';

const RENDERERS = ['webgpu', 'webgl2'];
/** A picture is lit when its light error is under what WebGL2 is held to at rest. */
const LIT = 0.12;
const MOST_FRAMES = 2;

export default async function ({ browser, origin }) {
  const rows = [];
  for (const name of process.env.GI_SCENES?.split(',') ?? ['cornell', 'panel']) {
    const page = await browser.newPage();
    page.on('console', (message) => console.log(`  ${message.text()}`));
    await page.goto(`${origin}/test/support/blank.html`);
    const call = (...args) =>
      page.evaluate(
        async (name, argument) => (await import('/test/bench/saved-light-page.js'))[name](argument),
        ...args,
      );
    for (const from of RENDERERS) {
      const saved = await call('save', { name, renderer: from });
      for (const renderer of RENDERERS) {
        const { seconds, errors } = await call('load', { name, from, renderer, frames: MOST_FRAMES });
        const frames = errors.findIndex((error) => error <= LIT) + 1;
        rows.push({
          work: `${name}: ${saved.probes} probes in ${Math.round(saved.bytes / 1000)} kB, from ${from} to ${renderer}`,
          ours: `${frames ? `lit in frame ${frames}` : 'not lit'}, after ${seconds.toFixed(2)} s of loading`,
          peer: `traced in ${saved.seconds.toFixed(1)} s`,
          result: `light error ${errors.map(percent).join(', then ')}`,
          target: `within ${MOST_FRAMES} frames`,
          met: frames > 0,
        });
      }
    }
    await page.close();
  }
  return rows;
}
