// Every chunk fails the first time that it is asked for. Chromium and Firefox both run this.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { EVERY_EXTENSION } from '../engine/graphics/materials/balls.js';
import { GltfBuilder } from '../support/gltf.js';
import { LACKS } from './downloads.mjs';
import { KIT, nameOfChunk, openSite, sourcesOf, takeProblems } from './built-site.mjs';

const [ASSETS, FIXTURES] = ['/stories/assets', '/test/fixtures'];

const urlOf = (file) => `data:model/gltf-binary;base64,${Buffer.from(file.glb()).toString('base64')}`;

/** A model with lights, instances, variants, a pointer, a texture and a specular-glossiness material, as a URL. */
export function modelWithExtensions() {
  const file = new GltfBuilder();
  const diffuseTexture = file.texture(
    `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"/>')}`,
  );
  const mesh = file.mesh(file.square({ extensions: { KHR_materials_pbrSpecularGlossiness: { diffuseTexture } } }));
  const attributes = { TRANSLATION: file.accessor('VEC3', [0, 0, 0, 0, 0, 1]) };
  file.place({
    name: 'Square',
    mesh,
    extensions: { EXT_mesh_gpu_instancing: { attributes }, KHR_lights_punctual: { light: 0 } },
  });
  file.json.extensions = {
    KHR_lights_punctual: { lights: [{ type: 'point' }] },
    KHR_materials_variants: { variants: [{ name: 'A' }] },
  };
  const target = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: '/materials/0/alphaCutoff' } } };
  const keys = file.accessor('SCALAR', [0, 1]);
  file.add('animations', { channels: [{ sampler: 0, target }], samplers: [{ input: keys, output: keys }] });
  return urlOf(file);
}

/** Two squares that cross, of a material with every extension. */
function modelOfEveryMaterial() {
  const file = new GltfBuilder();
  const mesh = file.mesh(file.square(EVERY_EXTENSION));
  for (const turn of [0, 0.6]) file.place({ mesh, rotation: [0, turn, 0, Math.sqrt(1 - turn ** 2)] });
  return urlOf(file);
}

export const PAGE = `<!doctype html>${KIT}${KIT.replace('meep-elements.js', 'extend.js')}<body>`;

/**
 * `add` goes into the scene, and is asked for again by writing its attributes again. `use` is run in the page with the
 * last tag added and the scene. It may ask for more, and says whether the feature works.
 */
const FEATURES = {
  'the renderer': {
    use: async (_, scene) => {
      await scene.step();
      return scene.stats.frames > 0;
    },
  },
  'a capture': { use: async (_, scene) => (await scene.capture()).width > 0 },
  'a label': { add: '<meep-label position="0 0 0">Here</meep-label>', use: (label) => label.checkVisibility() },
  'a bar': {
    add: '<segmented-resource-bar slot="hud" value="5"></segmented-resource-bar>',
    use: (bar) => bar.updateComplete.then(() => Boolean(bar.shadowRoot?.querySelector('[part=fill]'))),
  },
  'a lamp': { add: '<meep-light position="1 2 1" shadows="off"></meep-light>' },
  'more suns than a frame has room for': {
    use: async (_, scene) => {
      scene.insertAdjacentHTML('beforeend', '<meep-light type="directional" shadows="off"></meep-light>'.repeat(5));
      await scene.step();
      for (const sun of scene.querySelectorAll('meep-light[type]')) sun.remove();
      return true;
    },
  },
  'a light with a radius': {
    use: async (_, scene) => {
      scene.insertAdjacentHTML('beforeend', '<meep-light type="directional" radius="2"></meep-light>');
      await scene.step();
      scene.lastElementChild.remove();
      return true;
    },
  },
  'metered exposure': {
    use: async (_, scene) => {
      await Object.assign(scene, { exposure: 'auto' }).step();
      return true;
    },
  },
  'an orbit that turns': {
    add: '<meep-camera auto-rotate></meep-camera>',
    use: (camera) => camera.position.some(Boolean),
  },
  flying: { add: '<meep-camera controls="fly" position="0 1 5"></meep-camera>' },
  walking: { add: '<meep-camera controls="walk" position="0 1 5"></meep-camera>' },
  'a texture': { add: `<meep-box texture="${ASSETS}/rug.svg"></meep-box>` },
  'a KTX2 texture': { add: `<meep-box texture="${FIXTURES}/quadrants-uastc.ktx2"></meep-box>` },
  'a panorama': {
    use: (_, scene) => Object.assign(scene, { sky: '/stories/assets/evening.hdr' }).ready.then(() => true),
  },
  'the studio': { use: (_, scene) => Object.assign(scene, { sky: 'studio' }).ready.then(() => true) },
  'an image as a panorama': {
    use: (_, scene) => Object.assign(scene, { sky: '/stories/assets/rug.svg' }).ready.then(() => true),
  },
  ...Object.fromEntries(
    Object.entries({ background: 'white', groundShadow: 1, bloom: 1, fog: 50 }).map(([property, value]) => [
      property,
      // It is taken off again, since it would only slow the features that follow.
      {
        use: `(_, scene) => Object.assign(scene, { ${property}: '${value}' }).step().then(() => !(scene.${property} = null))`,
      },
    ]),
  ),
  ...Object.fromEntries(
    [`${FIXTURES}/box`, `${ASSETS}/dummy`, `${FIXTURES}/pyramid-draco`, `${FIXTURES}/pyramid-meshopt`].map((path) => [
      `${path}.glb`,
      { add: `<meep-model src="${path}.glb"></meep-model>`, use: (model) => model.bounds !== null },
    ]),
  ),
  'glTF extensions': {
    add: `<meep-model src="${modelWithExtensions()}"></meep-model>`,
    use: (model) => model.bounds?.[5] === 1,
  },
  'every material extension': {
    add: `<meep-model src="${modelOfEveryMaterial()}"></meep-model>`,
    use: async (model, scene) => {
      await scene.step();
      return model.bounds !== null;
    },
  },
  'an edit of a part': {
    add: `<meep-model src="${modelWithExtensions()}"><meep-node name="Square" position="0 0 2"></meep-node></meep-model>`,
    use: (model) => model.bounds?.[5] === 3,
  },
  'the view of clusters': {
    use: async (_, scene) => {
      await Object.assign(scene, { view: 'clusters' }).step();
      return Boolean((scene.view = 'lit'));
    },
  },
  'a shape that takes focus': { add: '<meep-box tabindex="0" position="0 9 9"></meep-box>' },
  'a carved solid': {
    add: '<meep-csg position="9 0 0"><meep-box id="carved"></meep-box></meep-csg>',
    use: (_, scene) => scene.raycast('9 5 0', '0 -1 0')?.element.id === 'carved',
  },
  'a sound': {
    add: `<audio-emitter src="${FIXTURES}/sounds/click.flac"></audio-emitter>`,
    use: (emitter) => emitter.duration > 0,
  },
  'surround Vorbis': {
    add: `<audio-emitter src="${FIXTURES}/sounds/surround/5.1.ogg"></audio-emitter>`,
    use: (emitter) => emitter.duration === 0.5,
  },
  'a rendering of sound': { use: async (_, scene) => (await scene.renderAudio({ duration: 0.05 })).length > 0 },
  'a door': { add: '<acoustic-door swing="90"></acoustic-door>' },
  rooms: {
    add: '<acoustic-room size="4"></acoustic-room><acoustic-room size="4" position="3.8 0 0"></acoustic-room>',
    use: async (_, scene) => (await scene.hear([0, 1.5, 1], [4, 1.5, 1])).route === 'portal',
  },
  'an acoustic field': {
    add: '<acoustic-field spacing="4" rays="64"></acoustic-field>',
    use: async (field) => {
      if (!field.stats.probes) return false;
      await field.impulseResponse([0, 1.5, 1]);
      await field.parentElement.renderAudio({ duration: 0.05 });
      return (await field.export()).length > 0;
    },
  },
  'a distance field': { add: '<sdf-proxy resolution="16"></sdf-proxy>', use: (proxy) => proxy.built },
  'bounced light': {
    add: '<probe-gi tracer="triangles" ray-budget="512"></probe-gi>',
    use: (gi, scene) => scene.step().then(() => gi.stats.probes > 0),
  },
  'saved light': {
    use: async (_, scene) => {
      const gi = Object.assign(scene.querySelector('probe-gi'), { spacing: 4 });
      gi.src = URL.createObjectURL(new Blob([await gi.export()]));
      await scene.ready;
      Object.assign(gi, { src: null, spacing: 'auto' });
      return true;
    },
  },
  'a question about the light': {
    use: async (_, scene) => (await scene.querySelector('probe-gi').irradianceAt([0, 2, 0], [0, 1, 0])).length === 3,
  },
  ...Object.fromEntries(
    Object.entries({
      'a mirror': 'metalness="1" roughness="0"',
      'a strong emitter': 'emissive="white" emissive-intensity="50"',
    }).map(([name, finish]) => [
      name,
      {
        use: `async (_, scene) => {
          scene.insertAdjacentHTML('beforeend', '<meep-box ${finish}></meep-box>');
          await scene.step();
          scene.lastElementChild.remove();
          return true;
        }`,
      },
    ]),
  ),
  'the tracer of distance fields': {
    use: async (_, scene) => {
      const gi = Object.assign(scene.querySelector('probe-gi'), { tracer: 'triangles' });
      await scene.step();
      gi.tracer = 'sdf';
      await scene.ready;
      for (let frame = 0; frame < 20 && gi.stats.tracer !== 'sdf'; frame++) await scene.step();
      return gi.stats.tracer === 'sdf';
    },
  },
  ...Object.fromEntries(['probes', 'bricks', 'sdf', 'reference'].map((view) => [`view="${view}"`, { view }])),
  'the inspector': {
    view: 'lit',
    add: '<meep-inspector open></meep-inspector>',
    use: (inspector) => Boolean(inspector.shadowRoot?.querySelector('button')),
  },
};

const again = (...names) => Object.fromEntries(names.map((name) => [name, FEATURES[name]]));

/** The features that have other code for a visitor without WebGPU. */
const WITHOUT_WEBGPU = {
  ...again('the renderer', 'a capture', 'a lamp', 'a light with a radius', 'metered exposure', 'a texture'),
  ...again('a panorama', 'background', 'groundShadow', 'bloom', 'fog'),
  'a skin that moves': {
    add: `<meep-model src="${ASSETS}/dummy.glb" animation="idle"></meep-model>`,
    use: (model, scene) => scene.step().then(() => model.bounds !== null),
  },
  ...again('every material extension'),
  'the shadow of glass': {
    ...FEATURES['every material extension'],
    add: `<meep-light type="directional"></meep-light>${FEATURES['every material extension'].add}`,
  },
  ...again('a distance field', 'bounced light', 'a mirror', 'saved light', 'view="probes"'),
};

/**
 * Chunks that no feature above needs. The cuts of a hierarchy, and WebGL2's levels of detail, are for meshes too dense
 * to draw here in good time, and the refit for hundreds of bodies under bounced light. The page traces probes itself
 * only where it may start no worker, and reads a texture back for them only if it is in blocks. Recovery needs a GPU
 * that refuses a frame, and upscaling a slow one. Save is driven by the inspector's own tests, and advice on markup is
 * not asked for again. The rest came in the two packs.
 */
const UNVISITED =
  /^(detail|tracer|read-blocks|part-levels|simplified-record|refit|recovery-trials|upscaling|save|tag-advice|attribute-advice|core|viewer|viewer-shared|pointer-events|soundscape|audio|bands|meep-elements)\./;

/** Runs in the page. The first time it adds the markup, and after that it writes the attributes again. */
async function ask(name, add = '', view) {
  if (!window.scene) {
    document.body.innerHTML = '<meep-scene paused style="width: 32px; height: 24px"><meep-box></meep-box></meep-scene>';
    window.scene = document.body.firstElementChild;
  }
  const { scene } = window;
  if (window.asked !== name) {
    window.asked = name;
    // Models would only slow the features that follow.
    scene.querySelectorAll('meep-model').forEach((model) => model.remove());
    scene.insertAdjacentHTML('beforeend', add);
  } else if (add) {
    for (const { name, value } of scene.lastElementChild.attributes) scene.lastElementChild.setAttribute(name, value);
  }
  if (view) scene.view = view;
  await scene.ready;
}

async function checkFeature(page, { refused, served }, name, { add, view, use = () => true }) {
  const before = refused.size;
  for (let round = 0; ; round++) {
    const refusedBefore = refused.size;
    await page.evaluate(ask, name, add, view);
    const answer = await page.evaluate(
      `(async () => (${use})(scene.lastElementChild, scene))().catch((error) => error.message)`,
    );
    const { errors, warnings, uncaught } = await takeProblems(page);
    assert.deepEqual(uncaught, []);
    const failed = [...refused].slice(refusedBefore);
    if (!failed.length) {
      assert.deepEqual([answer, errors], [true, []], `in round ${round}`);
      const left = [...refused].slice(before).filter((chunk) => !served.has(chunk));
      assert.deepEqual(left, [], 'these were never asked for again');
      return assert.ok(refused.size > before, 'it fetched no chunk');
    }
    // A query rejects, and a tracer with a stand-in warns. The check for air that no room covers is only advice.
    const told =
      errors.length ||
      warnings.some((message) => /code did not load/.test(message)) ||
      typeof answer === 'string' ||
      failed.every((chunk) => sourcesOf(chunk).some((path) => /(uncovered-air|static-geometry)\.ts/.test(path)));
    assert.ok(told, `nothing was said of ${failed.map(nameOfChunk)}`);
    assert.equal(new Set(errors).size, errors.length, errors.join('\n'));
    for (const message of errors) assert.match(message, /code did not load/);
  }
}

/** With `everyChunk` it goes through the features without WebGPU too, and then no chunk may be left. */
export async function checkLazyFeatures(t, browser, { everyChunk = false } = {}) {
  const folder = join(ROOT, 'dist/cdn');
  const paths = readdirSync(join(folder, 'chunks'), { recursive: true }).filter((path) => path.endsWith('.js'));
  const chunks = paths.map((path) => `chunks/${path.replaceAll(sep, '/')}`);
  // Without the code that redraws shadows in part they are redrawn whole, so nothing is said of it.
  const eager = new Set(chunks.filter((chunk) => /^(stale-parts|cover-box)\./.test(nameOfChunk(chunk))));
  const [refused, served] = [new Set(), new Set()];
  let started;
  const intercept = ({ url }, response) => {
    const [chunk] = /chunks\/\w+\/[^?]*/.exec(url) ?? [];
    if (chunk && !started) eager.add(chunk);
    if (refused.has(chunk)) served.add(chunk);
    if (!chunk || eager.has(chunk) || refused.has(chunk)) return false;
    // Both kinds of failure: an error from the server, and a page in place of the script.
    return (
      refused.add(chunk) && response.writeHead(refused.size % 2 ? 503 : 200, { 'content-type': 'text/html' }).end()
    );
  };
  const visit = async (markup, features, suffix = '') => {
    started = false;
    const page = await openSite(t, browser, markup, { intercept });
    started = true;
    for (const [name, feature] of Object.entries(features))
      await t.test(name + suffix, () => checkFeature(page, { refused, served }, name, feature));
    await page.close();
  };
  await visit(PAGE, FEATURES);
  if (!everyChunk) return;
  await visit(`${PAGE}<script>${LACKS['no WebGPU']}</script>`, WITHOUT_WEBGPU, ', without WebGPU');
  await t.test('and these are all the chunks', () => {
    const missed = chunks.filter((chunk) => !eager.has(chunk) && !refused.has(chunk)).map(nameOfChunk);
    assert.deepEqual(
      missed.filter((name) => !UNVISITED.test(name)),
      [],
      'add a feature that fetches these',
    );
  });
}
