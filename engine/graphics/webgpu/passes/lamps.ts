import * as mat4 from '../../../core/mat4.ts';
import { RADIANS_PER_DEGREE } from '../../../core/scalar.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Light, LightSettings } from '../../../world/light.ts';
import { FILTER_REACH, SHADOW_NEAR } from './constants.ts';
import code from './forward-lamps.wgsl';
import { FRAME, LAMP } from './frame.ts';
import { clearLampMasks, maskLamp } from './lamp-masks.ts';
import { basisOf, viewProjection, type Basis } from '../../views/projection.ts';
import { perspective } from '../../views/view.ts';
import type { ShadowAtlas } from './shadow-atlas.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';

/** Degrees. A wider spot takes a cube, since one flat map would stretch its middle over too few texels. */
const WIDEST_FLAT_SPOT = 65;

const faceCount = ({ shadows, type, angle }: LightSettings): number =>
  !shadows ? 0 : type === 'spot' && angle <= WIDEST_FLAT_SPOT ? 1 : 6;

/** Face 0 looks forward and face 1 back; the other pairs take the lamp's axes in turn. `lampShadow` reads them so. */
function faceOf({ eye, right, up, forward }: Basis, face: number): Basis {
  const axes = [right, up, forward];
  const turn = face >> 1;
  const ahead = vec3.scale([0, 0, 0], axes[(turn + 2) % 3], face & 1 ? -1 : 1);
  return { eye, right: axes[turn], up: axes[(turn + 1) % 3], forward: ahead };
}

/** Fills in the `Lamp` at `at`, but for the place of its shadow. Returns its axes. */
export function writeLamp(frame: Float32Array, at: number, light: Light, origin: Vec3Like): Basis {
  const { settings } = light;
  const isSpot = settings.type === 'spot';
  // Turning a point light changes nothing, so it must not redraw its shadow.
  const forward: Vec3 = isSpot ? light.worldDirection() : [0, 0, -1];
  const basis = basisOf(mat4.aim(mat4.identity(), light.node.worldPosition(), forward), origin);
  const [outer, inner] = [settings.angle, settings.innerAngle].map((angle) => Math.cos(angle * RADIANS_PER_DEGREE));
  const coneScale = isSpot ? 1 / Math.max(inner - outer, 1e-5) : 0;
  frame.set(basis.eye, at + LAMP.position);
  frame.set(vec3.scale([0, 0, 0], settings.color, settings.intensity), at + LAMP.intensity);
  frame.set(forward, at + LAMP.forward);
  frame.set(basis.right, at + LAMP.right);
  frame[at + LAMP.inverseRangeSquared] = settings.range ** -2;
  frame[at + LAMP.coneScale] = coneScale;
  frame[at + LAMP.coneOffset] = isSpot ? -outer * coneScale : 1;
  frame[at + LAMP.faceCount] = faceCount(settings);
  frame[at + LAMP.radius] = settings.radius;
  return basis;
}

/** Point and spot lights and their shadows. */
export class Lamps {
  /** The forward pass's shader, with their code in it. */
  readonly forwardCode = code;

  /** The light that each tile of the atlas belongs to. */
  #owners: (Light | null)[] = [];

  constructor(
    readonly atlas: ShadowAtlas,
    private readonly shadows = true,
  ) {}

  /** Fills their part of the frame's uniforms, and asks the atlas for the shadows of those in view. */
  prepare(lights: readonly Light[], origin: Vec3Like, view: Viewpoint, largestTile: number, frame: Float32Array): void {
    const { atlas } = this;
    const words = new Uint32Array(frame.buffer);
    this.#assignTiles(this.shadows ? lights : []);
    atlas.reserve(this.#owners.length, largestTile);
    frame.set(atlas.uniforms, FRAME.lampAtlas);
    clearLampMasks(words);

    lights.forEach((light, index) => {
      const { settings } = light;
      const at = FRAME.lamps + index * LAMP.length;
      const basis = writeLamp(frame, at, light, origin);
      if (!this.shadows) frame[at + LAMP.faceCount] = 0;
      if (!maskLamp(words, index, basis.eye, settings.range, view) || !this.shadows) return;

      const faces = faceCount(settings);
      const firstTile = this.#owners.indexOf(light);
      // Each face sees a little past its edge, so that the filter never reads the next tile.
      const overscan = atlas.tileSize / (atlas.tileSize - 2 * (FILTER_REACH + 1));
      const tangent = overscan * (faces === 1 ? Math.tan(settings.angle * RADIANS_PER_DEGREE) : 1);
      frame[at + LAMP.faceTangent] = tangent;
      frame[at + LAMP.firstTile] = firstTile;
      const projection = perspective(tangent, tangent, SHADOW_NEAR, Math.max(settings.range, 2 * SHADOW_NEAR));
      for (let face = 0; face < faces; face++) {
        atlas.require(firstTile + face, viewProjection(faceOf(basis, face), projection));
      }
    });
  }

  /** A light keeps its tiles, and so its shadow, while others come and go. */
  #assignTiles(lights: readonly Light[]): void {
    const wanted = new Map(lights.map((light) => [light, faceCount(light.settings)]));
    const held = (light: Light): number => this.#owners.lastIndexOf(light) - this.#owners.indexOf(light) + 1;
    const kept = new Set(lights.filter((light) => this.#owners.includes(light) && held(light) === wanted.get(light)));
    const needed = [...wanted.values()].reduce((sum, count) => sum + count, 0);
    const tooSparse = this.#owners.length > 2 * needed;
    const owners = tooSparse ? [] : this.#owners.map((light) => (light && kept.has(light) ? light : null));
    for (const [light, count] of wanted) {
      if (!count || (!tooSparse && kept.has(light))) continue;
      let first = 0;
      while (owners.slice(first, first + count).some(Boolean)) first++;
      for (let i = 0; i < count; i++) owners[first + i] = light;
    }
    this.#owners = owners;
  }
}
