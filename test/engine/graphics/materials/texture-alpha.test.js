import { expect } from '@open-wc/testing';
import { decodeImage } from '../../../../engine/assets/decode-image.ts';
import { alphaAt } from '../../../../engine/graphics/materials/texture-alpha.ts';
import '../../../support/console.js';
import { fixtureUrl } from '../../../support/gltf.js';

describe('alphaAt', () => {
  it("follows a map's transform and wrapping", () => {
    const levels = [Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 255)];
    const image = { kind: 'levels', format: 'rgba8unorm', width: 2, height: 1, levels };
    const row = (map) => [-0.25, 0.25, 0.75, 1.25].map((u) => alphaAt({ image, ...map }, u, 0.5));
    expect(row({})).to.deep.equal([1, 0, 1, 0]);
    expect(row({ wrap: ['clamp-to-edge', 'repeat'] })).to.deep.equal([0, 0, 1, 1]);
    expect(row({ wrap: ['mirror-repeat', 'repeat'], transform: [1, 0, 1, 0, 1, 0] })).to.deep.equal([1, 1, 0, 0]);
  });

  it('reads a compressed image from the copy of its alpha that is kept beside it', async () => {
    const bytes = new Uint8Array(await (await fetch(fixtureUrl('quadrants-uastc.ktx2'))).arrayBuffer());
    // The first sample of its data format descriptor now says RGBA, in place of RGB.
    bytes[new DataView(bytes.buffer).getUint32(48, true) + 31] = 3;
    const image = await decodeImage(bytes, new AbortController().signal, async () => ['bc7-rgba-unorm']);
    expect([image.format, image.alpha.bytes.length]).to.deep.equal(['bc7-rgba-unorm', image.width * image.height]);
    expect(alphaAt({ image }, 0.2, 0.2)).to.equal(1);
  });
});
