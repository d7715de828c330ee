// Ward, "Real pixels", Graphics Gems II, 1991: three 8-bit mantissas that share an exponent.
import { nextTask } from '../core/next-task.ts';
import type { Panorama } from '../world/panorama.ts';
import { leadingText, wrongKind } from './file-kind.ts';
import { formatCount, LIMITS } from './limits.ts';
import { RadianceScanlines } from './radiance-scanlines.ts';

/** Wider panoramas are averaged down as they are read: at this width the floats already take 100 MB. */
export const MAX_SIDE = 4096;
const MAX_HEADER_BYTES = 32768;
const PIXELS_BETWEEN_PAUSES = 2 ** 19;

/** A direction in which the file runs. */
interface Axis {
  readonly horizontal: boolean;
  /** Right to left, or bottom to top. */
  readonly reversed: boolean;
  readonly length: number;
}

interface Header {
  /** From one scanline to the next, and along each. */
  readonly across: Axis;
  readonly along: Axis;
  /** What the stored values were multiplied by. */
  readonly exposure: number;
  readonly byteLength: number;
}

export const isRadiance = (bytes: Uint8Array): boolean => /^(\xef\xbb\xbf)?(#\?|FORMAT=)/.test(leadingText(bytes));

export async function decodeRadiance(bytes: Uint8Array, signal?: AbortSignal): Promise<Panorama> {
  const { across, along, exposure, byteLength } = readHeader(bytes);
  const [fullWidth, fullHeight] = along.horizontal ? [along.length, across.length] : [across.length, along.length];
  if (fullWidth * fullHeight > LIMITS.panoramaPixels) {
    const limit = formatCount(LIMITS.panoramaPixels);
    throw new Error(`it is ${fullWidth} x ${fullHeight} pixels, over the limit of ${limit} in all`);
  }
  const shrink = Math.ceil(Math.max(fullWidth, fullHeight) / MAX_SIDE);
  const [width, height] = [Math.ceil(fullWidth / shrink), Math.ceil(fullHeight / shrink)];
  const rows = placements(across, shrink, width);
  const columns = placements(along, shrink, width);
  const scales = Float64Array.from({ length: 256 }, (_, exponent) => (exponent ? 2 ** (exponent - 136) / exposure : 0));

  const data = new Float32Array(width * height * 3);
  const scanlines = new RadianceScanlines(bytes.subarray(byteLength), along.length);
  const rowsBetweenPauses = Math.ceil(PIXELS_BETWEEN_PAUSES / along.length);
  for (let row = 0; row < across.length; row++) {
    const rgbe = scanlines.next();
    for (let i = 0; i < along.length; i++) {
      const at = rows.offsets[row] + columns.offsets[i];
      const scale = scales[rgbe[i * 4 + 3]] * rows.weights[row] * columns.weights[i];
      for (let channel = 0; channel < 3; channel++) data[at + channel] += rgbe[i * 4 + channel] * scale;
    }
    if ((row + 1) % rowsBetweenPauses === 0) {
      await nextTask();
      signal?.throwIfAborted();
    }
  }
  return { width, height, data };
}

/** Where each step along an axis lands in the output, and its share of the pixel there. */
function placements(axis: Axis, shrink: number, width: number): { offsets: Uint32Array; weights: Float32Array } {
  const offsets = new Uint32Array(axis.length);
  const weights = new Float32Array(axis.length);
  for (let i = 0; i < axis.length; i++) {
    const cell = Math.floor((axis.reversed ? axis.length - 1 - i : i) / shrink);
    offsets[i] = cell * (axis.horizontal ? 3 : width * 3);
    weights[i] = 1 / Math.min(shrink, axis.length - cell * shrink);
  }
  return { offsets, weights };
}

function readHeader(bytes: Uint8Array): Header {
  const text = leadingText(bytes, MAX_HEADER_BYTES);
  if (!isRadiance(bytes)) throw wrongKind(bytes, 'a Radiance .hdr image');
  const size = /\n *([-+])([XY]) +([1-9]\d*) +([-+])([XY]) +([1-9]\d*) *\r?\n/.exec(text);
  if (!size || size[2] === size[5]) throw new Error('its header is damaged or cut short: it states no size');
  const fields = text.slice(0, size.index);

  const format = /^FORMAT=\s*(\S+)/m.exec(fields)?.[1] ?? '32-bit_rle_rgbe';
  if (format !== '32-bit_rle_rgbe') throw new Error(`its format is ${format}; save it as RGBE`);
  const axis = (sign: string, name: string, length: string): Axis => ({
    horizontal: name === 'X',
    reversed: sign === (name === 'X' ? '-' : '+'),
    length: Number(length),
  });
  const exposures = [...fields.matchAll(/^EXPOSURE=(.*)/gm)].map((match) => Number(match[1]));
  return {
    across: axis(size[1], size[2], size[3]),
    along: axis(size[4], size[5], size[6]),
    // Some writers put 0 for "not set".
    exposure: exposures.reduce((product, value) => (value > 0 && value < Infinity ? product * value : product), 1),
    byteLength: size.index + size[0].length,
  };
}
