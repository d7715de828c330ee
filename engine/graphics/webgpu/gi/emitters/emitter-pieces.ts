import type { Material } from '../../../materials/material.ts';
import type { Primitive } from '../../../../world/mesh.ts';
import type { Texture } from '../../../materials/texture.ts';
import { MAPPED_PIECES, mapsOf } from '../../../probes/piece-count.ts';
import { Thumbnail, THUMBNAIL_SIDE } from './thumbnail.ts';

/**
 * A piece is a part of a triangle that is taken to emit evenly. Its words are the triangle, the weights of that one's
 * second and third corners at each of its own, and what the maps and the opacity leave of each channel.
 */
export const PIECE_WORDS = 10;
export const PIECE_TINT = 7;

/** An emitter's maps are read about this many times in all, at most. */
const MOST_READS = 262144;
/** The steps of Roberts's R2 sequence. */
const [STEP_U, STEP_V] = [0.7548776662, 0.569840291];

/** A triangle's first corner in a map, and its two edges from there. */
function mapFrame({ uvs, indices }: Primitive, map: Texture, triangle: number): number[] {
  const [a, b, c, d, e, f] = map.transform ?? [1, 0, 0, 0, 1, 0];
  const set = uvs?.[map.uvSet ?? 0];
  const frame = [0, 1, 2].flatMap((corner) => {
    const at = 2 * indices[3 * triangle + corner];
    const [u, v] = [set?.[at] ?? 0, set?.[at + 1] ?? 0];
    return [a * u + b * v + c, d * u + e * v + f];
  });
  return frame.map((value, i) => (i < 2 ? value : value - frame[i % 2]));
}

const findIn = (thumbnail: Thumbnail, frame: number[], s: number, t: number): number =>
  thumbnail.find(frame[0] + frame[2] * s + frame[4] * t, frame[1] + frame[3] * s + frame[5] * t);

/** Cuts a primitive into pieces, and leaves out the dark ones. A blended material's own opacity is not in their tints. */
export function cutPieces(device: GPUDevice, primitive: Primitive, material: Material): Float32Array {
  const { indices, colors } = primitive;
  const { alphaMode, alphaCutoff, opacity } = material;
  const maps = mapsOf(material);
  const [emission, alpha] = maps.map((map, i) => map && new Thumbnail(device, map, i === 1));
  const count = Math.floor(indices.length / 3);
  const mapped = maps[0] ?? maps[1];
  const mapAreas = new Float32Array(count).map((_, triangle) => {
    const frame = mapped && mapFrame(primitive, mapped, triangle);
    return frame ? Math.abs(frame[2] * frame[5] - frame[3] * frame[4]) / 2 || 0 : 0;
  });
  const mapArea = mapAreas.reduce((sum, area) => sum + area, 1e-30);
  const readsPerArea = Math.min(2 * THUMBNAIL_SIDE ** 2, MOST_READS / mapArea);
  const words: number[] = [];

  for (let triangle = 0; triangle < count; triangle++) {
    const [emissionFrame, alphaFrame] = maps.map((map) => (map ? mapFrame(primitive, map, triangle) : []));
    const alphas = [0, 1, 2].map((corner) => colors?.[4 * indices[3 * triangle + corner] + 3] ?? 1);
    const cuts = Math.max(1, Math.round(Math.sqrt((MAPPED_PIECES * mapAreas[triangle]) / mapArea)));
    const varies = mapped || (colors && alphaMode !== 'opaque');
    const reads = varies ? 4 + Math.ceil((readsPerArea * mapAreas[triangle]) / cuts ** 2) : 1;

    /** Adds the piece that starts at a corner, and has edges of this length along the triangle's. */
    const addPiece = (s0: number, t0: number, edge: number): void => {
      const tint = [0, 0, 0];
      for (let read = 0; read < reads; read++) {
        const x = (0.5 + STEP_U * read) % 1;
        const y = (0.5 + STEP_V * read) % 1;
        const s = s0 + edge * (x + y > 1 ? 1 - x : x);
        const t = t0 + edge * (x + y > 1 ? 1 - y : y);
        let present = alphaMode === 'opaque' ? 1 : alphas[0] * (1 - s - t) + alphas[1] * s + alphas[2] * t;
        if (alpha) present *= alpha.valueAt(findIn(alpha, alphaFrame, s, t), 0);
        if (alphaMode === 'mask') present = Number(present * opacity >= alphaCutoff);
        const place = emission ? findIn(emission, emissionFrame, s, t) : 0;
        for (let c = 0; c < 3; c++) tint[c] += (present * (emission?.valueAt(place, c) ?? 1)) / reads;
      }
      if (tint[0] + tint[1] + tint[2] > 0) words.push(triangle, s0, t0, s0 + edge, t0, s0, t0 + edge, ...tint);
    };
    for (let i = 0; i < cuts; i++) {
      for (let j = 0; i + j < cuts; j++) {
        addPiece(i / cuts, j / cuts, 1 / cuts);
        if (i + j + 1 < cuts) addPiece((i + 1) / cuts, (j + 1) / cuts, -1 / cuts);
      }
    }
  }
  return new Float32Array(words);
}
