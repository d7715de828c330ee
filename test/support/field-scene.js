import { expect, fixtureSync } from '@open-wc/testing';
import '../../elements/index.ts';
import { levelMarkup, room } from './levels.js';

/** A scene that is never drawn, with still air, and the field that is its last child. */
export function fieldScene(content, fieldAttributes = '', sceneAttributes = '') {
  const scene = fixtureSync(`<meep-scene paused style="display: none" ${sceneAttributes} air="off">
    ${content}<acoustic-field ${fieldAttributes}></acoustic-field>
  </meep-scene>`);
  return { scene, field: scene.lastElementChild };
}

export const surface = (absorption) => `acoustic-absorption="${absorption}" acoustic-scattering="1"`;

/** A closed room from the origin, whose group says how it sounds. */
export const roomMarkup = (size, absorption, attributes = '') =>
  `<meep-group ${surface(absorption)} ${attributes}>${levelMarkup(room(size))}</meep-group>`;

/** It bakes in a moment. */
export const SMALL_ROOM = roomMarkup([4, 3, 4], 0.3);
export const IN_SMALL_ROOM = [1.5, 1.5, 2];

export const midAt = async (field, point) => (await field.reverbAt(point))?.rt60[1] ?? null;

export function expectWithin(share, actual, expected, label = '') {
  expect(actual, label).to.be.closeTo(expected, share * expected);
}

/** How many probes are traced because of some work. */
export async function bakedBy({ scene, field }, work) {
  await scene.ready;
  const before = field.stats.probesBaked;
  await work();
  await scene.ready;
  return field.stats.probesBaked - before;
}

/** The bake's workers that start during the present test. Each is real, and gains `ended` when it is terminated. */
export function watchWorkers() {
  const workers = [];
  globalThis.Worker = class extends RealWorker {
    constructor(url, options) {
      super(url, options);
      if (options?.name === 'meep baker') workers.push(this);
    }

    terminate() {
      this.ended = true;
      super.terminate();
    }
  };
  return workers;
}

const RealWorker = Worker;
globalThis.afterEach?.(() => void (globalThis.Worker = RealWorker));
