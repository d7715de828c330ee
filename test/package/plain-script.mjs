// The plain script, from another origin and under the policy of docs/install.md. Chromium and Firefox both run this.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { collectProblems, pictureSummary } from '../support/page.mjs';
import { checkDecoders, checkExample, DECODED, examplePage, FILES, firstBlock } from './example.mjs';
import { scratchFolder } from './project.mjs';
import { serveStatic } from './static-server.mjs';

// With the example's, every lazy chunk but those of bounced light.
const EVERYTHING = `${DECODED}
  <meep-light type="directional" direction="-1 -1 0" intensity="3"></meep-light>
  <meep-light position="0 2 1" intensity="5"></meep-light>
  <meep-sphere position="1 0 0" opacity="0.5" texture="rug.svg"></meep-sphere>
  <meep-model src="dummy.glb" position="-1 -1 1" animation="idle">
    <meep-node name="Head">
      <meep-label><segmented-resource-bar value="50"></segmented-resource-bar></meep-label>
    </meep-node>
  </meep-model>
  <acoustic-room position="0 0 -4" size="3"></acoustic-room>
  <acoustic-room position="0 0 1.2" size="8" preset="outdoor"></acoustic-room>
  <acoustic-door position="0 0 -2.6" variants></acoustic-door>
  <sdf-proxy resolution="24"></sdf-proxy>`;

/** A minute and a second, which is streamed. */
function longWave(rate = 8000) {
  const samples = Uint8Array.from({ length: 61 * rate }, (_, i) => 128 + 30 * Math.sin(i / 4));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  // The format's pairs of 16-bit fields say: plain samples and one channel; one byte a frame and 8 bits.
  const format = words(16, 0x1_0001, rate, rate, 0x8_0001);
  const parts = ['RIFF', words(samples.length + 36), 'WAVEfmt ', format, 'data', words(samples.length), samples];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function policyFor(kit) {
  const documented = firstBlock('docs/install.md', 'http')
    .replace('Content-Security-Policy:', '')
    .replaceAll('https://cdn.example.com', kit)
    .replace(/\s+/g, ' ');
  assert.doesNotMatch(documented, /'unsafe-(eval|inline)'|data:/);
  // These two are the example's own needs: it has its sound in a data: URL, and an onclick.
  return `script-src-attr 'unsafe-inline'; ${documented.replace('connect-src', '$& data:')}`;
}

/** `cdn` is the folder of the plain scripts. */
export async function checkPlainScript(t, browser, cdn) {
  const serveKit = () => serveStatic(t, cdn, { 'access-control-allow-origin': '*' });
  const [kit, site] = [await serveKit(), scratchFolder(t)];
  for (const file of FILES) cpSync(file, join(site, basename(file)));
  writeFileSync(join(site, 'long.wav'), longWave());
  writeFileSync(join(site, 'index.html'), examplePage(`${kit}/meep-elements.js`));
  const origin = await serveStatic(t, site, { 'content-security-policy': policyFor(kit) });

  const page = await browser.newPage();
  const problems = collectProblems(page);
  // Some refusals are swallowed by a fallback.
  await page.evaluateOnNewDocument(() =>
    addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
      console.error(`${effectiveDirective} refused ${blockedURI}`),
    ),
  );
  await page.setViewport({ width: 160, height: 120 });
  await page.goto(`${origin}/index.html`);
  const check = (name, work) =>
    t.test(name, async () => {
      await work().catch((error) => assert.fail(`${error.stack}\n${problems.splice(0).join('\n')}`));
      // The browser asks for an icon by itself.
      assert.deepEqual(
        problems.splice(0).filter((problem) => !problem.includes('/favicon.ico')),
        [],
      );
    });

  await check("runs the README's example", () => checkExample(page));

  await check('loads its workers, its worklet and its decoders', () => checkDecoders(page, EVERYTHING));

  await check('runs its other systems', async () => {
    const answers = await page.$eval('meep-scene', async (scene) => {
      const [field, proxy] = ['acoustic-field', 'sdf-proxy'].map((tag) => scene.querySelector(tag));
      field.src = URL.createObjectURL(new Blob([await field.export()]));
      return [
        (await field.reverbAt([0, 0, -4])).rt60[1] > 0.1,
        (await scene.hear([0, 0, -4], [0, 0, 0])).route,
        Math.round(await proxy.distanceAt([3, 1, 3])),
        scene.querySelector('segmented-resource-bar').offsetWidth > 20,
      ];
    });
    assert.deepEqual(answers, [true, 'portal', 2, true]);
    for (const view of ['reference', 'sdf']) {
      await page.$eval('meep-scene', (scene, view) => void (scene.view = view), view);
      assert.ok((await pictureSummary(page)).colors > 10, view);
    }
  });

  await check('streams a long sound', async () => {
    await page.$eval(
      'body',
      (body) => void (body.innerHTML = '<audio-emitter src="long.wav" autoplay></audio-emitter>'),
    );
    await page.waitForFunction(() => document.querySelector('audio-emitter').currentTime > 0.2, { polling: 50 });
  });
  await page.close();
}
