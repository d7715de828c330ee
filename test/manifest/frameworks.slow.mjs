// The same app in Vue and in Svelte, each built for production by its own compiler.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compile } from 'svelte/compiler';
import { compileTemplate, parse } from 'vue/compiler-sfc';
import { bundle } from '../../scripts/tooling/inline.mjs';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { collectProblems } from '../support/page.mjs';

const sample = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** Each gives a module whose `start(target, hear)` returns a function that renders some props. */
const APPS = {
  'Vue 3': () => {
    const source = parse(sample('sample.vue')).descriptor.template.content;
    const compilerOptions = { isCustomElement: (tag) => tag.includes('-') };
    return `${compileTemplate({ source, id: 'sample', filename: 'sample.vue', compilerOptions }).code}
      import { h, render as draw } from 'vue';
      const App = { props: ['props', 'hear'], render };
      export const start = (target, hear) => (props) => draw(h(App, { props, hear }), target);`;
  },
  'Svelte 5': () => `${compile(sample('sample.svelte'), { name: 'App' }).js.code}
    import { flushSync, mount } from 'svelte';
    export function start(target, hear) {
      const app = mount(App, { target, props: { hear } });
      return (props) => flushSync(() => app.show(props));
    }`,
};

const SET = { position: [1, 2, 3], amount: 0.5, on: true, color: 'red', view: 'direct', bus: 'music' };

/** Renders some props, before or after loading the kit. Gives each bound property that is not at its default. */
async function show(props, kitFirst) {
  const loadKit = () => import('/elements/index.ts');
  if (kitFirst) await loadKit();
  globalThis.heard ??= [];
  globalThis.render ??= globalThis.sample.start(document.body, (what) => globalThis.heard.push(what));
  globalThis.render(props);
  await loadKit();
  const bound = {
    'meep-scene': 'exposure skyIntensity view',
    'meep-camera': 'fov far',
    'meep-light': 'intensity color',
    'meep-box': 'position lookAt opacity visible shadows unlit acousticsSelf',
    'acoustic-door': 'open',
    'audio-emitter': 'volume pitch bus',
    'segmented-resource-bar': 'max',
  };
  const changed = Object.entries(bound).flatMap(([name, properties]) => {
    const [tag, plain] = [document.querySelector(name), document.createElement(name)];
    return properties.split(' ').flatMap((key) => (`${tag[key]}` === `${plain[key]}` ? [] : [[key, tag[key]]]));
  });
  return Object.fromEntries(changed);
}

const each = (keys, value) => Object.fromEntries(keys.split(' ').map((key) => [key, value]));
const SHOWN = {
  ...each('exposure skyIntensity fov far intensity opacity open volume pitch max', 0.5),
  ...each('position lookAt', [1, 2, 3]),
  ...each('unlit acousticsSelf', true),
  color: [1, 0, 0],
  view: 'direct',
  bus: 'music',
};

async function checkApp(page, kitFirst) {
  const problems = collectProblems(page);
  const shown = (props) => page.evaluate(show, props, kitFirst);
  // With the kit there, a binding starts undefined. Without it, it starts as an attribute.
  if (kitFirst) assert.deepEqual(await shown({}), {});
  assert.deepEqual(await shown(SET), SHOWN);
  assert.deepEqual(await shown({}), {});
  assert.deepEqual(await shown({ on: false }), each('visible shadows', false));
  assert.deepEqual(await shown({ on: null, amount: null }), {});
  assert.deepEqual(await shown({ on: false }), each('visible shadows', false));
  assert.deepEqual(await shown(SET), SHOWN);
  assert.deepEqual(await shown({}), {});

  const { fixed, toggled, heard, loudest } = await page.$eval('meep-scene', async (scene) => {
    const [box, door, emitter, bar] = [...scene.children].slice(2);
    // A script's own toggle reads and then writes too, and is meant.
    if (box.tagName === 'MEEP-BOX') box.visible = !box.visible;
    const toggled = [box.visible];
    box.onclick = () => (box.shadows = !box.shadows);
    for (const capture of [true, false]) scene.addEventListener('click', ({ target }) => target.tagName, capture);
    box.click();
    toggled.push(box.shadows);
    box.visible = box.shadows = null;
    await scene.ready;
    await scene.step(1, 0.125);
    const onStep = (time) => time === 0 && emitter.play();
    const sound = await scene.renderAudio({ duration: emitter.duration + 0.2, onStep });
    return {
      fixed: [box.size, door.transmission, bar.tiers, bar.value, scene.toneMapping],
      toggled,
      heard: globalThis.heard.splice(0).filter((what) => what !== 'frame of 0'),
      loudest: sound.getChannelData(0).reduce((most, sample) => Math.max(most, sample)),
    };
  });
  assert.deepEqual(fixed, [[2, 2, 2], [0.3, 0.2, 0.1], [10, 50], 40, 'agx']);
  assert.deepEqual(toggled, [false, false]);
  assert.deepEqual(heard, ['frame of 0.125', 'ended']);
  assert.ok(loudest > 0.01, `its peak is ${loudest}`);
  assert.deepEqual(problems, []);

  // A zero that is meant is kept, or refused.
  assert.deepEqual(
    await shown({ amount: 0, roughness: 'very' }),
    each('exposure skyIntensity intensity opacity open volume max', 0),
  );
  const errors = (await page.evaluate('heard')).join();
  assert.match(errors, /<meep-box> roughness="very": expected a number/);
  assert.match(errors, /<meep-camera> fov="0": expected an angle/);
}

test('frameworks', (t) =>
  withBrowser(async ({ browser, origin }) => {
    for (const [name, source] of Object.entries(APPS)) {
      const app = await bundle(undefined, {
        entryPoints: [],
        stdin: { contents: source(), resolveDir: ROOT },
        format: 'iife',
        globalName: 'sample',
        conditions: ['production'],
        define: { 'process.env.NODE_ENV': '"production"' },
      });
      for (const kitFirst of [false, true]) {
        await t.test(`${name} sets, unsets and listens ${kitFirst ? 'after' : 'before'} the tags upgrade`, async () => {
          const page = await browser.newPage();
          await page.goto(`${origin}/test/support/blank.html`);
          await page.addScriptTag({ content: app });
          await checkApp(page, kitFirst);
          await page.close();
        });
      }
    }
  }));
