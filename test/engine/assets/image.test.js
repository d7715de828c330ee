import { expect } from '@open-wc/testing';
import { acquireImage } from '../../../engine/assets/image.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { blobUrl, failureOf, fixtureUrl, quadrantsImage } from '../../support/gltf.js';

async function inspect(url, formats, read = (image) => image) {
  const lease = acquireImage(url, formats && (async () => formats));
  return lease.value.then(read).finally(lease.release);
}
const sizeOf = (...parts) => inspect(blobUrl(...parts), null, ({ bitmap }) => [bitmap.width, bitmap.height]);

describe('an image', () => {
  for (const type of ['png', 'jpeg', 'webp']) {
    it(`is decoded from ${type}, and refused when that is cut short`, async () => {
      const bytes = await quadrantsImage(`image/${type}`, 256);
      expect(await sizeOf(bytes)).to.deep.equal([256, 256]);
      expect(await failureOf(acquireImage(blobUrl(bytes.slice(0, 60))))).to.match(/damaged or cut short/);
    });
  }

  it('is drawn from SVG', async () => {
    expect(await sizeOf('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>')).to.deep.equal([40, 20]);
  });

  it('is scaled down to what a GPU takes', async () => {
    const canvas = new OffscreenCanvas(10000, 4);
    canvas.getContext('2d');
    expect(await sizeOf(await canvas.convertToBlob())).to.deep.equal([8192, 4]);
  });

  it('is refused by its header when it is past the limit', async () => {
    const png = await quadrantsImage();
    new DataView(png.buffer).setUint32(16, 50000);
    const jpeg = await quadrantsImage('image/jpeg');
    new DataView(jpeg.buffer).setUint16(jpeg.findIndex((byte, i) => byte === 0xff && jpeg[i + 1] === 0xc0) + 7, 50000);
    for (const bytes of [png, jpeg]) {
      expect(await failureOf(acquireImage(blobUrl(bytes)))).to.match(/50000 x 32 pixels, over the limit of 16384/);
    }
  });

  it('says what came in its place', async () => {
    expect(await failureOf(acquireImage(blobUrl('<html>Sign in</html>')))).to.match(/HTML page/);
  });
});

describe('a KTX2 image', () => {
  for (const coding of ['etc1s', 'uastc']) {
    const url = fixtureUrl(`quadrants-${coding}.ktx2`);

    it(`is unpacked from ${coding} to RGBA, top row first`, async () => {
      const { format, levels } = await inspect(url);
      expect(format).to.equal('rgba8unorm');
      expect(levels.map(({ length }) => length / 4)).to.deep.equal([1024, 256, 64, 16, 4, 1]);
      expectClose(levels[0].subarray(0, 4), [255, 0, 0, 255], 12);
      expectClose(levels[0].subarray(31 * 128, 31 * 128 + 4), [0, 0, 255, 255], 12);
    });

    it(`is transcoded from ${coding} to the GPU's first format`, async () => {
      for (const wanted of ['bc7-rgba-unorm', 'etc2-rgba8unorm', 'astc-4x4-unorm']) {
        const { format, levels } = await inspect(url, [wanted]);
        expect(format).to.equal(wanted);
        expect(levels.map(({ length }) => length / 16)).to.deep.equal([64, 16, 4, 1, 1, 1]);
      }
    });
  }

  it('is unpacked when its size is not whole blocks', async () => {
    const image = await inspect(fixtureUrl('quadrants-odd-size.ktx2'), ['bc7-rgba-unorm']);
    expect(image).to.include({ format: 'rgba8unorm', width: 30 });
  });

  it('is refused when cut short', async () => {
    const whole = await (await fetch(fixtureUrl('quadrants-uastc.ktx2'))).blob();
    expect(await failureOf(acquireImage(blobUrl(whole.slice(0, -20))))).to.match(/KTX2.*cut short/);
  });
});
