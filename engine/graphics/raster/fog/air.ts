import { differ } from '../../../core/differ.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Panorama } from '../../../world/panorama.ts';
import { structLayout } from '../struct-layout.ts';
import { backgrounds } from '../output/stand-in.ts';
import { FRAME } from '../frame.ts';
import type { RasterFrame } from '../raster-frame.ts';
import { panoramaOf } from '../sky/sky-uniforms.ts';
import code from './records.wgsl';

const FOG = structLayout<'color' | 'density' | 'glow' | 'intoBackground' | 'depths' | 'intoPage'>(code, 'Fog');

export const FOG_BYTES = FOG.length * 4;

/** The metres of fog over the eye, and under the ground. */
const LAYER = 20;
/** A panorama's horizon is the mean of this share of its rows, just over the middle. */
const HORIZON_BAND = 0.02;

const horizons = new WeakMap<Panorama, Vec3>();

function horizonOf(panorama: Panorama): Vec3 {
  const known = horizons.get(panorama);
  if (known) return known;
  const { width, height, data } = panorama;
  const [end, rows] = [Math.ceil(height / 2), Math.ceil(height * HORIZON_BAND)];
  const mean: Vec3 = [0, 0, 0];
  for (let at = (end - rows) * width * 3; at < end * width * 3; at++) mean[at % 3] += data[at] / (rows * width);
  horizons.set(panorama, mean);
  return mean;
}

function colorOf({ look, uniforms }: RasterFrame): [color: Vec3Like, glow: Vec3Like] {
  const panorama = panoramaOf(look.sky);
  const none = [0, 0, 0];
  if (look.fogColor) return [look.fogColor.slice(0, 3) as Vec3, none];
  if (panorama && !panorama.backdrop) return [vec3.scale([0, 0, 0], horizonOf(panorama), look.skyIntensity), none];
  const [horizon, glow] = [FRAME.skyHorizon, FRAME.skyGlow].map((at) => uniforms.subarray(at, at + 3));
  return [horizon, glow];
}

/** The `Fog` of records.wgsl. It is all zeros in a scene that has none. */
export function fogValues(frame: RasterFrame): Float32Array<ArrayBuffer> {
  const { look, viewpoint, origin } = frame;
  const background = backgrounds.get(frame.color);
  const values = new Float32Array(FOG.length);
  if (!Number(look.fog)) return values;
  const [color, glow] = colorOf(frame);
  values.set(color, FOG.color);
  values.set(glow, FOG.glow);
  values.set([LAYER, LAYER + Math.abs(viewpoint.eye[1] + origin[1])], FOG.depths);
  values[FOG.density] = Math.min(1 / Number(look.fog), 1e20);
  // A fog of the background's own colour would otherwise be tone mapped, and differ from it.
  values[FOG.intoBackground] = Number(
    background !== undefined && !differ(look.fogColor ?? background.color, background.color),
  );
  values[FOG.intoPage] = background?.color[3] === undefined ? 0 : values[FOG.intoBackground];
  return values;
}
