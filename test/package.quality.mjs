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
  <meep-model src="/stories/assets/dummy.glb" position="-1 -1 1" animation="idle">
    <meep-node name="Head">
      <meep-label><segmented-resource-bar value="50"></segmented-resource-bar></meep-label>
    </meep-node>
  </meep-model>
  <meep-csg position="0 0 -4">
    <meep-box size="3"></meep-box>
    <meep-box size="2.6" operation="subtract"></meep-box>
  </meep-csg>
  <acoustic-room position="0 0 -4" size="3"></acoustic-room>
  <acoustic-room position="0 0 1.2" size="8" preset="outdoor"></acoustic-room>
  <acoustic-door position="0 0 -2.6" variants></acoustic-door>
  <acoustic-field></acoustic-field>
  <sdf-proxy resolution="24"></sdf-proxy>
</meep-scene>`;

// The ball is sampled as a light, and the model needs a field and cards of its own.
const LIT_SCENE = `<meep-scene paused style="width: 32px; height: 24px" view="indirect" sky-intensity="0">
  <meep-camera position="0 0.2 3" look-at="0 0.5 0" controls="none"></meep-camera>
  <meep-light type="directional" direction="-1 -1 0" intensity="3"></meep-light>
  <meep-plane size="6"></meep-plane>
  <meep-sphere position="1.5 0.5 0" radius="0.2" emissive="white" emissive-intensity="5"></meep-sphere>
  <meep-model src="/test/fixtures/pyramid-meshopt.glb"></meep-model>
  <probe-gi tracer="triangles" ray-budget="32768" spacing="1"></probe-gi>
</meep-scene>`;

/** A page that has `markup` and the built script, and the list of its problems. */
async function openBuilt({ browser, origin }, markup) {
  const page = await browser.newPage();
  const problems = collectProblems(page);
  await page.goto(`${origin}/test/support/blank.html`);
  await page.$eval('body', (body, markup) => void (body.innerHTML = markup), markup);
  await page.evaluate(async () => void (await import('/__built__/meep-elements.js')));
  return { page, problems };
}

test('the built package', async (suite) => {
  if (!process.env.MEEP_BUILT) execSync('npm run build', { cwd: ROOT, stdio: ['ignore', 'ignore', 'pipe'] });

  await suite.test('imports in Node', async () => {
    assert.equal(typeof (await import('meep-elements')).MeepScene, 'function');
    assert.equal(typeof (await import('meep-elements/audio')).AudioEmitter, 'function');
    assert.equal(typeof (await import('meep-elements/segmented-resource-bar')).SegmentedResourceBar, 'function');
    assert.equal(typeof (await import('meep-elements/engine')).World, 'function');
  });

  await suite.test('draws and sounds from its plain script', () =>
    withBrowser(
      async (session) => {
        const { page, problems } = await openBuilt(session, SCENE);
        assert.ok((await pictureSummary(page)).colors > 20);
        const peak = await page.$eval('meep-scene', async (scene) =>
          Math.max(...(await scene.renderAudio({ duration: 0.5 })).getChannelData(0)),
        );
        assert.ok(peak > 0.01);
        const answers = await page.$eval('meep-scene', async (scene) => {
          const [field, proxy] = ['acoustic-field', 'sdf-proxy'].map((tag) => scene.querySelector(tag));
          field.src = URL.createObjectURL(new Blob([await field.export()]));
          return [
            (await field.reverbAt([0, 0, -4])).rt60[1] > 0.1,
            (await scene.hear([0, 0, -4], [0, 0, 0])).route,
            Math.round(await proxy.distanceAt([3, 1, 3])),
            scene.querySelector('segmented-resource-bar').offsetWidth > 100,
          ];
        });
        assert.deepEqual(answers, [true, 'portal', 2, true]);
        for (const view of ['reference', 'sdf']) {
          await page.$eval('meep-scene', (scene, view) => Object.assign(scene, { view, paused: true }) && 0, view);
          assert.ok((await pictureSummary(page)).colors > 10, view);
        }
        assert.deepEqual(problems, []);
      },
      { args: ['--autoplay-policy=no-user-gesture-required'] },
    ),
  );

  await suite.test('bounces light through either tracer', () =>
    withBrowser(async (session) => {
      const { page, problems } = await openBuilt(session, LIT_SCENE);
      const lightBy = (tracer) =>
        page.$eval(
          'meep-scene',
          async (scene, tracer) => {
            const gi = Object.assign(scene.querySelector('probe-gi'), { tracer });
            await scene.ready;
            for (let frame = 0; frame < 40 && gi.stats.tracer !== tracer; frame++) await scene.step();
            await scene.step(4);
            const [, fromBelow] = await gi.irradianceAt([-2, 0.5, 0], [0, -1, 0]);
            return { used: gi.stats.tracer, fromBelow };
          },
          tracer,
        );
      const [triangles, sdf] = [await lightBy('triangles'), await lightBy('sdf')];
      assert.deepEqual([triangles.used, sdf.used], ['triangles', 'sdf']);
      assert.ok(triangles.fromBelow > 0.5, `${triangles.fromBelow} falls from below`);
      assert.ok(
        Math.abs(sdf.fromBelow / triangles.fromBelow - 1) < 0.1,
        `${sdf.fromBelow} against ${triangles.fromBelow}`,
      );
      for (const view of ['indirect', 'probes', 'bricks', 'cards']) {
        await page.$eval('meep-scene', (scene, view) => Object.assign(scene, { view }) && 0, view);
        assert.ok((await pictureSummary(page)).colors > 3, view);
      }
      assert.deepEqual(problems, []);
    }),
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
