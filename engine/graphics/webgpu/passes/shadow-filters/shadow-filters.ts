import { differ } from '../../../../core/differ.ts';
import { requireAll } from '../../../raster/lights/require-all.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDeviceAndKey } from '../../device/per-device.ts';
import type { GpuScene } from '../../gpu-scene/gpu-scene.ts';
import { blankTexture } from '../../gpu-scene/map-group.ts';
import type { DrawList } from '../draw-list.ts';
import type { Lamps } from '../../../raster/lights/lamps.ts';
import type { PassFrame } from '../pass.ts';
import type { Suns } from '../../../raster/lights/suns.ts';
import type { ShadowAtlas } from '../shadow-atlas.ts';
import { DepthPyramids } from './depth-pyramids.ts';
import code from './filters.wgsl';
import { placeAtlases, type PlacedAtlas } from './placed-atlas.ts';
import { TintMap } from './tint-map.ts';

const samplerOf = perDeviceAndKey((device, filter: GPUFilterMode) =>
  device.createSampler({ minFilter: filter, magFilter: filter }),
);

/** The pyramids of so many take 34 MB. More tiles than this are so small that their shadows are blurred already. */
const MOST_SOFT_TILES = 1536;

const texts = new Map<string, string>();

/** These are not overrides, so that they hold in every pipeline that shades, with no other pass's help. */
function codeFor(soft: boolean, tinted: boolean, stippled: boolean): string {
  const flags = `const SOFT_SHADOWS=${soft};const TINTED_SHADOWS=${tinted};const STIPPLED_SHADOWS=${stippled};`;
  const text = texts.get(flags) ?? flags + code;
  texts.set(flags, text);
  return text;
}

/** Softens the shadows of lights that have a radius, and tints those of glass. */
export class ShadowFilters {
  #madeFor: unknown[] = [];
  #atlases: PlacedAtlas[] = [];
  #pyramids: DepthPyramids | undefined;
  #tints: TintMap | undefined;
  /** The `Places` of kernel.wgsl. */
  readonly #places: GPUBuffer;

  constructor(
    private readonly lights: { readonly suns: Suns<ShadowAtlas>; readonly lamps: Lamps<ShadowAtlas> | null },
    private readonly memory: GpuMemory,
    private readonly gpuScene: GpuScene,
    private readonly drawList: DrawList,
  ) {
    const { UNIFORM, STORAGE, COPY_DST } = GPUBufferUsage;
    this.#places = memory.buffer('shadow filters', 16, UNIFORM | STORAGE | COPY_DST);
  }

  /** Call it once the lights have asked for their tiles. */
  prepare(soft: boolean, tinted: boolean): void {
    const { memory, lights } = this;
    const atlases = [lights.suns.atlas, ...(lights.lamps ? [lights.lamps.atlas] : [])];
    const madeFor = [soft, tinted, ...atlases.map(({ texture }) => texture)];
    if (!differ(madeFor, this.#madeFor)) return;
    this.#madeFor = madeFor;
    this.#freeMaps();
    const placed = (this.#atlases = placeAtlases(atlases));
    const tiles = placed.reduce((sum, { capacity }) => sum + capacity, 0);
    this.#pyramids = soft && tiles <= MOST_SOFT_TILES ? new DepthPyramids(memory, placed) : undefined;
    this.#tints = tinted ? new TintMap(memory, this.gpuScene, this.drawList, placed) : undefined;
    // The new maps are filled as the atlases are redrawn.
    for (const atlas of atlases) requireAll(atlas);
  }

  /** Call it once the atlases have been encoded. */
  encode(frame: PassFrame): void {
    const { device } = this.memory;
    const [pyramids, tints] = [this.#pyramids, this.#tints];
    const tintView = tints?.view ?? blankTexture(device).createView();
    tints?.encode(frame);
    pyramids?.encode(frame, tintView, Boolean(tints));

    const { casters } = this.lights.suns;
    const { firstTile = 0, tintTop = 0 } = this.#atlases.at(1) ?? {};
    device.queue.writeBuffer(
      this.#places,
      0,
      Int32Array.of(firstTile, tintTop, Number(casters?.all !== casters?.things)),
    );
    frame.shaderExtensions.push({
      code: codeFor(Boolean(pyramids), Boolean(tints), Boolean(pyramids) && this.#hasStipple()),
      bindings: [
        { binding: 15, layout: { buffer: {} }, resource: { buffer: this.#places } },
        // A shader that does not read it must still be given some buffer.
        {
          binding: 16,
          layout: { buffer: { type: 'read-only-storage' } },
          resource: { buffer: pyramids?.buffer ?? this.#places },
        },
        { binding: 17, layout: { texture: {} }, resource: tintView },
        { binding: 18, layout: { sampler: {} }, resource: samplerOf(device, 'linear') },
        { binding: 19, layout: { sampler: { type: 'non-filtering' } }, resource: samplerOf(device, 'nearest') },
      ],
    });
  }

  dispose(): void {
    this.#freeMaps();
    this.memory.free(this.#places);
  }

  /** Blended casters are stippled, and so are cut-outs from afar. */
  #hasStipple(): boolean {
    const batches = [...this.gpuScene.batches.byKey.values()];
    return batches.some(
      ({ castsShadows, style }) => castsShadows && (style.coverage === 'blend' || style.coverage === 'mask'),
    );
  }

  #freeMaps(): void {
    this.#pyramids?.dispose();
    this.#tints?.dispose();
  }
}
