import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { test } from 'node:test';
import { ESLint } from 'eslint';
import { withBrowser } from '../scripts/tooling/open-browser.mjs';
import { ROOT } from '../scripts/tooling/paths.mjs';
import { collectProblems, pictureSummary } from './support/page.mjs';

// Every shader and lazy chunk, as minified.
const SCENE = `<meep-scene style="width: 160px" sky="skyblue">
  <meep-camera position="0 2 4" look-at="0 0 0" controls="walk"></meep-camera>
  <meep-light type="directional" direction="-1 -1 0" intensity="3"></meep-light>
  <meep-light position="0 2 1" intensity="5"></meep-light>
  <meep-plane size="10" position="0 -1 0" texture="/test/fixtures/quadrants-uastc.ktx2"></meep-plane>
  <meep-sphere position="1 0 0" opacity="0.5"></meep-sphere>
  <meep-model src="/test/fixtures/pyramid-draco.glb"></meep-model>
  <meep-model src="/test/fixtures/pyramid-meshopt.glb" position="-2 0 0"></meep-model>
  <audio-emitter src="/test/fixtures/sounds/click.flac" position="0 2 2" autoplay></audio-emitter>
</meep-scene>`;

test('the built package', async (suite) => {
  execSync('npm run build', { cwd: ROOT, stdio: ['ignore', 'ignore', 'pipe'] });

  await suite.test('imports in Node', async () => {
    assert.equal(typeof (await import('meep-elements')).MeepScene, 'function');
    assert.equal(typeof (await import('meep-elements/audio')).AudioEmitter, 'function');
    assert.equal(typeof (await import('meep-elements/segmented-resource-bar')).SegmentedResourceBar, 'function');
    assert.equal(typeof (await import('meep-elements/engine')).World, 'function');
  });

  await suite.test('draws and sounds from its plain script', () =>
    withBrowser(
      async ({ browser, origin }) => {
        const page = await browser.newPage();
        const problems = collectProblems(page);
        await page.goto(`${origin}/test/support/blank.html`);
        await page.$eval('body', (body, markup) => void (body.innerHTML = markup), SCENE);
        await page.evaluate(async () => void (await import('/__built__/meep-elements.js')));
        assert.ok((await pictureSummary(page)).colors > 20);
        const peak = await page.$eval('meep-scene', async (scene) =>
          Math.max(...(await scene.renderAudio({ duration: 0.5 })).getChannelData(0)),
        );
        assert.ok(peak > 0.01);
        assert.deepEqual(problems, []);
      },
      { args: ['--autoplay-policy=no-user-gesture-required'] },
    ),
  );
});

test('the linter keeps the layers apart', async () => {
  const objections = async (filePath, source) => {
    const [{ messages }] = await new ESLint({ cwd: ROOT }).lintText(`import '${source}';\n`, { filePath });
    return messages.filter(({ ruleId }) => ruleId === 'project/layers').length;
  };
  assert.equal(await objections('engine/render/a.ts', '../core/vec3.ts'), 0);
  assert.equal(await objections('engine/audio/a.ts', '../world/node.ts'), 1);
  assert.equal(await objections('engine/world/a.ts', 'lit'), 1);
  assert.equal(await objections('engine/runtime/a.ts', '../../elements/index.ts'), 1);
});
