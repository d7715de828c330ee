import { expect } from '@open-wc/testing';
import { acquirePanorama } from '../../../engine/assets/panorama.ts';
import '../../support/console.js';
import { blobUrl, failureOf } from '../../support/gltf.js';

const HEADER = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n';

/** With this exponent, a mantissa stands for itself. */
const grey = (value) => [value, value, value, 136];

const open = (header, bytes) => acquirePanorama(blobUrl(header, Uint8Array.from(bytes.flat(2))));

/** Its rows of red values. */
async function reds(header, bytes) {
  const lease = open(header, bytes);
  const { width, height, data } = await lease.value.finally(lease.release);
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => data[(y * width + x) * 3]));
}

describe('a Radiance panorama', () => {
  const four = [2, 3, 4, 5].map(grey);

  it('is read flat, keeping channels apart and the full range', async () => {
    const lease = open(`${HEADER}-Y 1 +X 2\n`, [128, 64, 32, 149, 9, 9, 9, 0]);
    expect([...(await lease.value.finally(lease.release)).data]).to.deep.equal([2 ** 20, 2 ** 19, 2 ** 18, 0, 0, 0]);
  });

  it('is read from runs by channel', async () => {
    const row = [2, 2, 0, 8, [128 + 5, 7, 3, 1, 2, 3], [136, 0], [136, 0], [136, 136]];
    expect(await reds(`${HEADER}-Y 1 +X 8\n`, row)).to.deep.equal([[7, 7, 7, 7, 7, 1, 2, 3]]);
  });

  it('is read from the older runs of pixels', async () => {
    expect(await reds(`${HEADER}-Y 1 +X 4\n`, [grey(9), 1, 1, 1, 2, grey(4)])).to.deep.equal([[9, 9, 9, 4]]);
  });

  it('is turned upright from any orientation', async () => {
    const upright = { '-Y 2 +X 2': '2,3,4,5', '+Y 2 +X 2': '4,5,2,3', '-Y 2 -X 2': '3,2,5,4', '+X 2 -Y 2': '2,4,3,5' };
    for (const [size, expected] of Object.entries(upright)) {
      expect(String(await reds(`${HEADER}${size}\n`, four)), size).to.equal(expected);
    }
  });

  it('takes comments, CRLF, no format and an exposure', async () => {
    const header = '#?RGBE\r\n# made by hand\r\nEXPOSURE= 2\r\nEXPOSURE=0.25\r\n\r\n-Y 1 +X 4\r\n';
    expect(await reds(header, four)).to.deep.equal([[4, 6, 8, 10]]);
  });

  it('is averaged down when very wide', async () => {
    const pixels = Array.from({ length: 8192 }, (_, x) => grey(x % 2 ? 10 : 20));
    expect(await reds(`${HEADER}-Y 1 +X 8192\n`, pixels)).to.deep.equal([Array(4096).fill(15)]);
  });

  const BAD = {
    'cut short': [`${HEADER}-Y 3 +X 2\n`, four],
    'does not fit its row': [`${HEADER}-Y 1 +X 8\n`, [2, 2, 0, 8, 200, 1]],
    'states no size': [HEADER, []],
    'over the limit': [`${HEADER}-Y 100000 +X 200000\n`, four],
    'save it as RGBE': ['#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 2 +X 2\n', four],
    'an OpenEXR image': ['v/1\x01', four],
  };
  for (const [cause, file] of Object.entries(BAD)) {
    it(`fails with "${cause}"`, async () => expect(await failureOf(open(...file))).to.include(cause));
  }
});
