// A known scene, which must look and sound the same after the soak as before it.
import { attributesOf } from '../../elements/base/attribute.ts';
import { rms } from '../support/sound.js';
import { MODELS, SOUNDS } from './files.js';
import { pause } from './meters.js';

const MARKUP = `
  <meep-camera position="1 2 5" look-at="0 0.5 0"></meep-camera>
  <meep-light type="directional" direction="-1 -2 -1" intensity="3"></meep-light>
  <meep-plane size="10" color="tan"></meep-plane>
  <meep-model src="${MODELS[0]}" position="-2 1 0"></meep-model>
  <meep-csg position="1 0.5 2">
    <meep-box size="2 2 0.3" color="teal" acoustic-material="wood"></meep-box>
    <meep-sphere operation="subtract"></meep-sphere>
  </meep-csg>
  <audio-emitter src="${SOUNDS[0]}" position="1.5 0.5 0" loop autoplay></audio-emitter>`;

/** Fills the scene with it, and returns its picture, the level of its sound, and whether the page plays it. */
export async function plainScene(scene, livePeak) {
  for (const name of scene.getAttributeNames()) scene.removeAttribute(name);
  for (const { property } of attributesOf(scene.constructor).values()) scene[property] = null;
  scene.innerHTML = MARKUP;
  await scene.ready;
  const picture = [...(await scene.capture()).data];
  const level = rms((await scene.renderAudio({ duration: 0.3 })).getChannelData(0));
  const emitter = scene.querySelector('audio-emitter');
  let playing = false;
  for (let tries = 0; tries < 100 && !playing; tries++) {
    await pause(50);
    playing = (await livePeak()) > level / 2 && emitter.state === 'live';
  }
  return { picture, level, playing };
}
