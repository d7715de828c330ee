// Runs the manual's examples, one after another, in one page.
import '../../elements/index.ts';
import { FILLER, withStandIns } from './stand-ins.js';

const NEEDS_SCENE = /<(meep-|acoustic-|probe-gi|sdf-proxy)/;
/** Wherever a page says that the kit's files are, they are taken from here. */
const KIT_FOLDER = /(?<=(?:<script|<link)[^>]* (?:src|href)=")[^"]*\//g;

const stage = document.body.appendChild(document.createElement('div'));

function add(parent, markup) {
  parent.insertAdjacentHTML('beforeend', markup);
  return parent.lastElementChild;
}

const scene = () => stage.querySelector('meep-scene') ?? add(stage, `<meep-scene paused>${FILLER}</meep-scene>`);
const tag = (name) => stage.querySelector(name) ?? add(scene(), `<${name}></${name}>`);
const thing = (id) => document.getElementById(id) ?? add(scene(), `<meep-group id="${id}"></meep-group>`);

/** The variables that scripts use without declaring them. */
const CAST = {
  scene,
  gi: () => tag('probe-gi'),
  proxy: () => tag('sdf-proxy'),
  guard: () => thing('guard'),
  car: () => thing('car'),
  door: () => thing('door'),
  canvas: () => add(stage, '<canvas></canvas>'),
  slider: () => add(stage, '<input type="range">'),
  meter: () => add(stage, '<meter></meter>'),
  places: () => [[0, 0, -2]],
  controller: () => ({ rules: [{ startEvent: 'click', tracks: [{ url: '/stories/assets/latch.wav' }] }] }),
  show: () => () => {},
  raiseAlarm: () => () => {},
};
/** Once an example has joined a three.js page, that page's variables come first. */
let three = null;
for (const name of new Set([...Object.keys(CAST), 'house', 'radio', 'camera', 'renderer'])) {
  Object.defineProperty(globalThis, name, { get: () => three?.[name] ?? CAST[name]?.() });
}

const runModule = (code) => import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));

async function runHtml(code) {
  const markup = code.replaceAll('…', FILLER).replace(KIT_FOLDER, '/dist/cdn/');
  const isPiece = NEEDS_SCENE.test(markup) && !markup.includes('<meep-scene');
  stage.innerHTML = isPiece ? `<meep-scene>${FILLER}${markup}</meep-scene>` : markup;
  // Scripts that are inserted so do not run by themselves.
  for (const { type, src, text } of stage.querySelectorAll('script')) {
    if (src) await import(src);
    else if (type === 'module') await runModule(text);
    else if (!type) new Function(text)();
  }
  for (const { href } of stage.querySelectorAll('link[rel=stylesheet]')) await fetch(href);
}

/** It follows on from the markup before it. Tags and ids that it looks for are supplied. */
async function runScript(code) {
  for (const [, name] of code.matchAll(/querySelector\('(\w+-[\w-]+)'\)/g)) tag(name);
  for (const [, id] of code.matchAll(/'#([a-z][\w-]*)'/g)) thing(id);
  if (code.includes('openAcoustics')) three ??= (await import('./three-cast.js')).threeCast();
  // A few probes settle sooner.
  if (/\.converged|'probe-gi'\)\.export/.test(code)) Object.assign(CAST.gi(), { spacing: 2, cascades: 1 });
  // A paused scene would hold the sound for ever.
  if (code.includes('.ended')) scene().paused = false;
  await runModule(code);
}

export function clear() {
  stage.replaceChildren();
  three?.renderer.dispose();
  three?.renderer.setAnimationLoop(null);
  three = null;
}

/** Resolves when all that the example shows has loaded, and has been drawn once. */
export async function run({ language, code }) {
  await (language === 'html' ? runHtml : runScript)(await withStandIns(code));
  for (const each of stage.querySelectorAll('meep-scene')) {
    await each.ready;
    await each.step();
  }
  // Outside a scene, nothing tells when a sound has loaded.
  for (const sound of stage.querySelectorAll('audio-emitter, audio-event, audio-trigger')) await sound.describe();
  if (!stage.querySelector('meep-scene')) await new Promise((resolve) => setTimeout(resolve, 200));
}
