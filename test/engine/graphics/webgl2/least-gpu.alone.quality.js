// Imposes the rules of a WebGL2 that has only what the standard demands, and half floats to draw in.
import { expect } from '@open-wc/testing';
import { contexts } from '../../../support/back-end.js';
import { lightError } from '../../../support/light-error.js';
import { drawnImage } from '../../../support/images.js';
import { blobUrl } from '../../../support/gltf.js';
import { picturesOf, SCENES } from './scenes.js';

const { prototype } = WebGL2RenderingContext;
const { getExtension, getParameter, getInternalformatParameter, texStorage2D } = prototype;
const LARGEST = 2048;
/** The error of cut-outs that are dithered, and blurred for want of anisotropic filtering. */
const BLURRED = 0.06;
let isLeast = false;
let hasSamples = true;

Object.assign(prototype, {
  getExtension(name) {
    return !isLeast || /color_buffer_half_float|lose_context/.test(name) ? getExtension.call(this, name) : null;
  },
  getParameter(name) {
    const least = { [this.MAX_TEXTURE_SIZE]: LARGEST, [this.MAX_TEXTURE_IMAGE_UNITS]: 16 };
    return (isLeast && least[name]) || getParameter.call(this, name);
  },
  getInternalformatParameter(...args) {
    return hasSamples ? getInternalformatParameter.apply(this, args) : new Int32Array();
  },
  texStorage2D(target, levels, format, width, height) {
    if (isLeast && Math.max(width, height) > LARGEST) throw new Error('The texture is too large.');
    texStorage2D.call(this, target, levels, format, width, height);
  },
});

/** The kit gives its context up when no scene has used it for a while. */
async function changeGpu(least, samples = true) {
  while (contexts.at(-1)?.isContextLost() === false) await new Promise((resolve) => setTimeout(resolve, 100));
  [isLeast, hasSamples] = [least, samples];
}

describe('a GPU with the least that WebGL2 allows', () => {
  const wanted = {};
  const scenes = Object.fromEntries(
    Object.entries(SCENES).filter(([name]) => /sun|lamps|cut-outs|glass and|ground shadow/.test(name)),
  );

  before(async () => {
    const stripes = (pen) =>
      [0, 1, 2, 3].forEach((i) =>
        Object.assign(pen, { fillStyle: `hsl(${90 * i} 90% 50%)` }).fillRect(1024 * i, 0, 1024, 64),
      );
    scenes['an image that is too large for it'] = [
      `<meep-box unlit texture="${blobUrl(await drawnImage(4096, 64, stripes))}"></meep-box>`,
    ];
    for (const [name, [content, attributes]] of Object.entries(scenes))
      [wanted[name]] = await picturesOf('webgl2', content, attributes);
    await changeGpu(true);
  });

  for (const name of [...Object.keys(scenes), 'an image that is too large for it']) {
    it(`draws ${name}`, async () => {
      const [radiance] = await picturesOf('webgl2', ...scenes[name].slice(0, 2));
      expect(lightError(radiance, wanted[name])).to.be.below(name.startsWith('cut-outs') ? BLURRED : 0.01);
    });
  }

  it('cuts out even if it cannot multisample half floats', async () => {
    await changeGpu(true, false);
    const name = 'cut-outs and their shadows';
    expect(lightError((await picturesOf('webgl2', scenes[name][0]))[0], wanted[name])).to.be.below(BLURRED);
  });
});
