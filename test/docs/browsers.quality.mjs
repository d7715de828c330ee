import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PAGES } from './pages.mjs';
import { featuresOf, firstVersion } from './platform-features.mjs';

const BROWSERS = ['chrome', 'firefox', 'safari'];

/** The source asks whether these are there, or loses only a nicety. Safari has `message` on each kind of GPUError. */
const OPTIONAL =
  /currentCSSZoom|WEBGL_multi_draw|adapterInfo|GPUAdapterInfo|imageSmoothingQuality|GPUError\.message|messageerror|^api\.Touch|-webkit-|forced-color-adjust|overscroll-behavior|overflow-anchor|scrollbar-|user-select/;

const isGpu = (key) => /^api\.(GPU|WGSL|Navigator\.gpu)/.test(key);
/** The data records the later additions to WebGPU for Chrome alone. */
const isUnrecorded = (key, browser) => browser !== 'chrome' && /^api\.(GPU\w*\.\w+\.|WGSL)/.test(key);

const whole = featuresOf('elements/index.ts');
const PARTS = {
  'The picture, with WebGPU': whole,
  'A scene, with WebGL2 or by ear': new Map([...whole].filter(([key]) => !isGpu(key))),
  'Sound alone': featuresOf('elements/audio/index.ts'),
  'The bar alone': featuresOf('elements/hud/index.ts'),
};

const { prose } = PAGES.find(({ path }) => path === 'docs/limits.md');

for (const [part, features] of Object.entries(PARTS)) {
  test(`the oldest browsers are stated truly: ${part}`, (context) => {
    const oldest = BROWSERS.map((browser) => {
      const keys = [...features.keys()].filter((key) => !OPTIONAL.test(key) && !isUnrecorded(key, browser));
      const version = Math.max(...keys.map((key) => firstVersion(key, browser)));
      const latest = keys.filter((key) => firstVersion(key, browser) === version).slice(0, 6);
      context.diagnostic(`${browser} ${version}: ${latest.map((key) => `${key} in ${features.get(key)}`).join(', ')}`);
      return version;
    });
    const cells =
      prose
        .split('\n')
        .find((line) => line.startsWith(`| ${part} `))
        ?.split('|') ?? [];
    assert.deepEqual(cells.slice(2, 5).map(parseFloat), oldest);
  });
}
