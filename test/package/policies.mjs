// Each feature under policies that lack what it needs. Chromium and Firefox both run this.
import assert from 'node:assert/strict';
import { KIT, openSite, takeProblems } from './built-site.mjs';

const WORKERS = 'worker-src blob:';
const WASM = "script-src 'wasm-unsafe-eval'";
const WORKLET = 'script-src blob:';
const WORKLET_SOURCE = 'connect-src blob:';
const DATA = 'connect-src data:';
const IMAGES = 'img-src blob:';
const SOURCES = [WORKERS, WASM, WORKLET, WORKLET_SOURCE, DATA, IMAGES];

const FIXTURES = '/test/fixtures';
const SQUARE = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>')}`;

/** The markup of each, and the sources that it needs. `<meep-scene>` speaks for the rays that any of them casts. */
const FEATURES = {
  plain: ['<meep-model src="/test/fixtures/box.glb"></meep-model>'],
  skinned: ['<meep-model src="/stories/assets/dummy.glb"></meep-model>', WORKERS],
  draco: [`<meep-model src="${FIXTURES}/pyramid-draco.glb"></meep-model>`, WORKERS, WASM],
  meshopt: [`<meep-model src="${FIXTURES}/pyramid-meshopt.glb"></meep-model>`, WORKERS, WASM],
  ktx2: [`<meep-box texture="${FIXTURES}/quadrants-uastc.ktx2"></meep-box>`, WORKERS, WASM],
  svg: ['<meep-box texture="/stories/assets/rug.svg"></meep-box>', IMAGES],
  data: [`<meep-box texture="${SQUARE}"></meep-box>`, DATA, IMAGES],
  carved: ['<meep-csg><meep-box></meep-box></meep-csg>', WORKERS, WASM],
  sound: [
    `<audio-emitter src="${FIXTURES}/sounds/click.flac" autoplay></audio-emitter>`,
    WASM,
    WORKLET,
    WORKLET_SOURCE,
  ],
  vorbis: [`<audio-emitter src="${FIXTURES}/sounds/surround/5.1.ogg"></audio-emitter>`, WORKERS, WASM],
  field: ['<acoustic-field spacing="4" rays="64"></acoustic-field>', WORKERS, WASM],
};

/** These need nothing, or only rays, and must raise no error of their own. */
const BYSTANDERS = `<meep-camera controls="walk" position="0 1 3"></meep-camera>
  <meep-plane size="8"></meep-plane>
  <meep-label><segmented-resource-bar value="5"></segmented-resource-bar></meep-label>
  <acoustic-room size="4"></acoustic-room><acoustic-room size="4" position="3.8 0 0"></acoustic-room>
  <acoustic-door position="1.9 0 0"></acoustic-door>`;
/** It is a bystander too, but its shaders take long, so it meets only the policies that lack workers. */
const BOUNCES = '<probe-gi tracer="triangles" ray-budget="512"></probe-gi>';

const sceneWithout = (missing) => `<meep-scene paused>${BYSTANDERS}${missing.includes(WORKERS) ? BOUNCES : ''}
  ${Object.entries(FEATURES)
    .map(([id, [markup]]) => markup.replace(/^<[\w-]+/, `$& id="${id}"`))
    .join('\n')}
</meep-scene>`;

/** `default-src 'self'`, with all the sources but those that are `missing`. */
function policyWithout(missing) {
  const directives = new Map(SOURCES.map((source) => [source.split(' ')[0], ["'self'"]]));
  for (const source of SOURCES.filter((source) => !missing.includes(source))) {
    const [directive, value] = source.split(' ');
    directives.get(directive).push(value);
  }
  const more = missing === SOURCES ? [] : [...directives].map((directive) => directive.flat().join(' '));
  return ["default-src 'self'", ...more].join('; ');
}

async function checkPolicy(t, browser, missing) {
  const headers = { 'content-security-policy': policyWithout(missing) };
  const page = await openSite(t, browser, `<!doctype html>${KIT}${sceneWithout(missing)}`, { headers });
  await page.$eval('meep-scene', async (scene) => {
    await scene.ready;
    await scene.step();
    scene.raycast('0 5 0', '0 -1 0');
    await scene.hear([0, 1, 0], [4, 1, 0]);
    scene.paused = false;
    await scene.querySelector('audio-emitter').play();
    scene.paused = true;
  });
  await page.mouse.click(40, 30);
  await page.$eval('meep-scene', (scene) => scene.step());
  const { errors, uncaught } = await takeProblems(page);
  assert.deepEqual(uncaught, []);

  const speakers = Object.entries(FEATURES).map(([id, [, ...needs]]) => [`id="${id}"`, needs]);
  for (const [speaker, needs] of [...speakers, ['<meep-scene>', [WASM]]]) {
    const said = errors.filter((message) => message.includes(speaker));
    const lacking = needs.filter((source) => missing.includes(source));
    assert.equal(said.length, lacking.length ? 1 : 0, `${speaker} in:\n${errors.join('\n')}`);
    for (const message of said)
      assert.ok(
        lacking.some((source) => message.includes(source)),
        message,
      );
  }
  assert.deepEqual(
    errors.filter((message) => !/id="|^<meep-scene>/.test(message)),
    [],
  );
}

export async function checkPolicies(t, browser) {
  await t.test("is named under default-src 'self'", (t) => checkPolicy(t, browser, SOURCES));
  for (const source of SOURCES) await t.test(`is named without ${source}`, (t) => checkPolicy(t, browser, [source]));
}
