import type { Mat4 } from '../../../core/mat4.ts';
import { RADIANS_PER_DEGREE } from '../../../core/scalar.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { Light } from '../../../world/light.ts';
import { touchesBox } from '../../views/frustum.ts';
import { viewProjection, type Basis } from '../../views/projection.ts';
import { perspective } from '../../views/view.ts';
import type { LampView, Viewpoint } from '../../views/viewpoint.ts';
import { FILTER_REACH, SHADOW_NEAR } from '../constants.ts';
import { FRAME } from '../frame.ts';
import { fetchStaleParts, type Tiles } from './shadow-tiles.ts';
import { LampTable, type PlacedLamp, type SendLamps } from './lamp-table.ts';
import { TileOwners } from './tile-owners.ts';

/** With up to this many shadowed lamps, each has its tiles. With more, only those that light something in view do. */
const FEW_LAMPS = 64;
/** It stands for a range with no end, which would make a NaN of a plane's zeros. */
const BOUNDLESS = 1e30;
/** No map has fewer texels to a side, and so none sees farther past its edges. */
const SMALLEST_TILE = 20;

/** Face 0 looks forward and face 1 back; the other pairs take the lamp's axes in turn. `lampShadow` reads them so. */
function faceOf({ eye, right, up, forward }: Basis, face: number): Basis {
  const axes = [right, up, forward];
  const turn = face >> 1;
  const ahead = vec3.scale([0, 0, 0], axes[(turn + 2) % 3], face & 1 ? -1 : 1);
  return { eye, right: axes[turn], up: axes[(turn + 1) % 3], forward: ahead };
}

interface Faces {
  readonly tileSize: number;
  readonly tangent: number;
  readonly matrices: Mat4[];
}

function facesOf({ settings, basis, faceCount }: PlacedLamp, tileSize: number): Faces {
  // Each face sees a little past its edge, so that the filter never reads the next tile.
  const overscan = tileSize / (tileSize - 2 * (FILTER_REACH + 1));
  const tangent = overscan * (faceCount === 1 ? Math.tan(settings.angle * RADIANS_PER_DEGREE) : 1);
  const projection = perspective(tangent, tangent, SHADOW_NEAR, Math.max(settings.range, 2 * SHADOW_NEAR));
  const matrices = Array.from({ length: faceCount }, (_, face) => viewProjection(faceOf(basis, face), projection));
  return { tileSize, tangent, matrices };
}

/** Point and spot lights and their shadows. */
export class Lamps<Atlas extends Tiles = Tiles> {
  readonly #table: LampTable;
  readonly #owners = new TileOwners();
  readonly #views = new WeakMap<PlacedLamp, LampView>();
  readonly #faces = new WeakMap<PlacedLamp, Faces>();

  constructor(
    readonly atlas: Atlas,
    send: SendLamps,
    shadows: boolean,
  ) {
    this.#table = new LampTable(send, shadows);
  }

  /** Sends them to the GPU, and asks the atlas for the shadows of those that light something in view. */
  prepare(lights: readonly Light[], origin: Vec3Like, view: Viewpoint, largestTile: number, frame: Float32Array): void {
    const { atlas } = this;
    const table = this.#table;
    table.update(lights, origin);
    const shadowed = table.lamps.filter(({ faceCount }) => faceCount);
    const seen = new Set(shadowed.filter((lamp) => this.#isSeen(lamp, view)));
    const areMany = shadowed.length > FEW_LAMPS;
    // The first thing to move would otherwise redraw them all.
    if (shadowed.length > 4) fetchStaleParts();
    this.#owners.assign(
      new Map((areMany ? [...seen] : shadowed).map(({ light, faceCount }) => [light, faceCount])),
      areMany,
    );
    atlas.reserve(this.#owners.count, largestTile);
    frame.set(atlas.uniforms, FRAME.lampAtlas);

    table.lamps.forEach((lamp, index) => {
      if (!seen.has(lamp)) return table.setShadow(index, -1, 0);
      let faces = this.#faces.get(lamp);
      if (faces?.tileSize !== atlas.tileSize) this.#faces.set(lamp, (faces = facesOf(lamp, atlas.tileSize)));
      const firstTile = this.#owners.firstOf(lamp.light);
      table.setShadow(index, firstTile, faces.tangent);
      faces.matrices.forEach((matrix, face) => atlas.require(firstTile + face, matrix));
    });
    table.upload();
  }

  #isSeen(lamp: PlacedLamp, { frustum, sight }: Viewpoint): boolean {
    const { position, range, settings } = lamp;
    const box = [...Array.from(position), ...Array<number>(3).fill(Math.min(range, BOUNDLESS))];
    if (!touchesBox(frustum, box, 0)) return false;
    if (!sight) return true;
    if (!this.#views.has(lamp)) {
      const { matrices } = facesOf(lamp, SMALLEST_TILE);
      this.#views.set(lamp, { position, near: 2 * SHADOW_NEAR, isSoft: settings.radius > 0, matrices });
    }
    return sight.shows(box, 0) && sight.isLitBy(this.#views.get(lamp) as LampView);
  }
}
