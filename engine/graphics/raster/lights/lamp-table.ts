import { differ } from '../../../core/differ.ts';
import { RADIANS_PER_DEGREE } from '../../../core/scalar.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Light, LightSettings } from '../../../world/light.ts';
import type { Basis } from '../../views/projection.ts';
import { structLayout } from '../struct-layout.ts';
import { LAMP_BYTES } from '../constants.ts';
import code from '../frame.wgsl';
import { lampGrid, nearbyTogether, type Reach } from './lamp-grid.ts';

const LAMP = structLayout<
  | 'position'
  | 'inverseRangeSquared'
  | 'intensity'
  | 'firstTile'
  | 'forward'
  | 'coneScale'
  | 'coneOffset'
  | 'faceCount'
  | 'faceTangent'
  | 'radius'
>(code, 'Lamp');

/** Degrees. A wider spot takes a cube, since one flat map would stretch its middle over too few texels. */
const WIDEST_FLAT_SPOT = 65;

/** A lamp as it stands. It is replaced when its light is moved or edited, so what follows from it can be kept. */
export interface PlacedLamp extends Reach {
  readonly light: Light;
  readonly settings: LightSettings;
  readonly basis: Basis;
  /** Those of its shadow map. */
  readonly faceCount: number;
}

/** The axes of `lampAxes` (Duff et al., "Building an orthonormal basis, revisited", 2017). */
function basisOf(eye: Vec3, forward: Vec3): Basis {
  const [x, y, z] = forward;
  const sign = Math.fround(z) >= 0 ? 1 : -1;
  const k = -x / (sign + z);
  const right = [1 + sign * x * k, sign * y * k, -sign * x];
  return { eye, right, up: vec3.cross([0, 0, 0], right, forward), forward };
}

function place(light: Light, origin: Vec3Like, before?: PlacedLamp): PlacedLamp {
  const { settings } = light;
  const { type, shadows, angle, range } = settings;
  const position = vec3.subtract([0, 0, 0], light.node.worldPosition(), origin);
  // Turning a point light changes nothing, so it must not redraw its shadow.
  const forward: Vec3 = type === 'spot' ? light.worldDirection() : [0, 0, -1];
  if (
    before?.settings === settings &&
    !vec3.distance(position, before.position) &&
    !vec3.distance(forward, before.basis.forward)
  )
    return before;
  const faceCount = !shadows ? 0 : type === 'spot' && angle <= WIDEST_FLAT_SPOT ? 1 : 6;
  return { light, settings, position, range, basis: basisOf(position, forward), faceCount };
}

function write(record: Float32Array, { settings, basis, faceCount }: PlacedLamp): void {
  const isSpot = settings.type === 'spot';
  const [outer, inner] = [settings.angle, settings.innerAngle].map((angle) => Math.cos(angle * RADIANS_PER_DEGREE));
  const coneScale = isSpot ? 1 / Math.max(inner - outer, 1e-5) : 0;
  record.set(basis.eye, LAMP.position);
  record.set(vec3.scale([0, 0, 0], settings.color, settings.intensity), LAMP.intensity);
  record.set(basis.forward, LAMP.forward);
  record[LAMP.inverseRangeSquared] = settings.range ** -2;
  record[LAMP.coneScale] = coneScale;
  record[LAMP.coneOffset] = isSpot ? -outer * coneScale : 1;
  record[LAMP.faceCount] = faceCount;
  record[LAMP.firstTile] = -1;
  record[LAMP.radius] = settings.radius;
}

/** Writes to the GPU, from a byte of the buffer on. */
export type SendLamps = (start: number, data: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>) => void;

/** Fills a buffer of twice `LAMP_BYTES` with the lamps and then their grid, as lamp.wgsl binds them. */
export class LampTable {
  /** In the order of their records. */
  lamps: PlacedLamp[] = [];

  #given: PlacedLamp[] = [];
  #byLight = new Map<Light, PlacedLamp>();
  #records = new Float32Array(0);
  #unsent = false;

  constructor(
    private readonly send: SendLamps,
    private readonly shadows = true,
  ) {}

  update(lights: readonly Light[], origin: Vec3Like): void {
    const given = lights.map((light) => place(light, origin, this.#byLight.get(light)));
    if (this.#records.length && !differ(given, this.#given)) return;
    this.#given = given;
    this.#byLight = new Map(given.map((lamp) => [lamp.light, lamp]));
    this.lamps = nearbyTogether(this.shadows ? given : given.map((lamp) => ({ ...lamp, faceCount: 0 })));
    this.#records = new Float32Array(Math.max(given.length, 1) * LAMP.length);
    this.lamps.forEach((lamp, index) => write(this.#records.subarray(index * LAMP.length), lamp));
    this.send(LAMP_BYTES, lampGrid(this.lamps));
    this.#unsent = true;
  }

  /** A lamp whose first tile is -1 has no shadow map, and lights nothing in the picture. */
  setShadow(index: number, firstTile: number, faceTangent: number): void {
    const [records, at] = [this.#records, index * LAMP.length];
    this.#unsent ||=
      records[at + LAMP.firstTile] !== firstTile || records[at + LAMP.faceTangent] !== Math.fround(faceTangent);
    records[at + LAMP.firstTile] = firstTile;
    records[at + LAMP.faceTangent] = faceTangent;
  }

  upload(): void {
    if (this.#unsent) this.send(0, this.#records);
    this.#unsent = false;
  }
}
