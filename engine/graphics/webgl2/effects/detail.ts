// Levels of detail, chosen on the CPU: by the cluster for what is large in the picture, and else by the instance.
import { SharedPool } from '../../../core/shared-pool.ts';
import type { Hierarchy } from '../../../lod/hierarchy.ts';
import { PIXEL_ERROR, TEXEL_ERROR } from '../../raster/constants.ts';
import type { ShadowMap } from '../../raster/scene/culled-list.ts';
import { splitByCut } from '../../raster/scene/cuts.ts';
import { Hierarchies } from '../../raster/scene/hierarchies.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import type { Context, EffectType } from '../effect.ts';
import { clusterRanges } from '../scene/cluster-ranges.ts';
import type { Batch, Draw, GlMesh, GlResources } from '../scene/types.ts';

/** Choosing clusters pays for an instance of at least so many triangles, while few copies of it are that detailed. */
const LEAST_TO_SPLIT = 1024;
const MOST_COPIES = 32;

/** The meshes whose index buffer is their hierarchy's. Scenes share those buffers. */
const extended = new WeakSet<GlMesh>();

/** Draws runs of a hierarchy's indices, each given by its first and its count. */
function drawOf(batch: Batch, first: number, count: number, ranges: readonly number[]): Draw {
  const issue = (gl: WebGL2RenderingContext): void => {
    const [type, bytes] = batch.buffers.indexFormat === 'uint16' ? [gl.UNSIGNED_SHORT, 2] : [gl.UNSIGNED_INT, 4];
    const counts = ranges.filter((_, i) => i & 1);
    const offsets = counts.map((_, i) => bytes * ranges[2 * i]);
    const many = counts.length > 1 && gl.getExtension('WEBGL_multi_draw');
    const copies = counts.map(() => count);
    if (many) many.multiDrawElementsInstancedWEBGL(gl.TRIANGLES, counts, 0, type, offsets, 0, copies, 0, counts.length);
    else counts.forEach((indices, i) => gl.drawElementsInstanced(gl.TRIANGLES, indices, type, offsets[i], count));
  };
  return { batch, first, count, issue };
}

class Levels extends Hierarchies<GlResources, Hierarchy> {
  constructor(private readonly context: Context) {
    super(context.host.scene, context.scene);
    context.drawList.coarsen = (draw, slots, map): Draw[] => {
      const hierarchy = this.meshOf(draw.batch);
      if (!hierarchy) return this.isWithheld(draw.batch) ? [] : [draw];
      const cuts = splitByCut(draw, slots, hierarchy, context.scene.instances, map, TEXEL_ERROR);
      return cuts.map(({ cut, first, count }) => drawOf(draw.batch, first, count, cut.ranges));
    };
  }

  /** The draws that stand for one in a view. Their triangles are added to the list's. */
  refine(draw: Draw, view: Viewpoint): Draw[] {
    const { drawList, scene } = this.context;
    const { batch } = draw;
    const hierarchy = this.meshOf(batch);
    if (this.isWithheld(batch)) return [];
    if (!hierarchy) drawList.triangles += draw.count * batch.triangles;
    if (!hierarchy) return [draw];
    const slots = drawList.slotsOf(draw);
    const picture: ShadowMap = [view.matrix, view.width];
    const counted = (first: number, count: number, ranges: readonly number[]): Draw | [] => {
      for (let i = 1; i < ranges.length; i += 2) drawList.triangles += (count * ranges[i]) / 3;
      return ranges.length ? drawOf(batch, first, count, ranges) : [];
    };
    return splitByCut(draw, slots, hierarchy, scene.instances, picture, PIXEL_ERROR).flatMap(
      ({ cut, first, count }) => {
        if (cut.triangleCount < LEAST_TO_SPLIT || count > MOST_COPIES) return counted(first, count, cut.ranges);
        const own = [...drawList.slotsOf({ batch, first, count })];
        return own.flatMap((slot, i) => counted(first + i, 1, clusterRanges(hierarchy, scene.instances, slot, view)));
      },
    );
  }

  override dispose(): void {
    super.dispose();
    this.context.drawList.coarsen = undefined;
  }

  /** The new indices begin with the full mesh, so whatever draws that need not know of the change. */
  protected install(mesh: GlMesh, hierarchy: Hierarchy): Hierarchy {
    this.context.device.gl.bindVertexArray(null);
    if (!extended.has(mesh)) mesh.indices.fill(hierarchy.indices);
    extended.add(mesh);
    return hierarchy;
  }
}

/** All the views of a renderer share them. */
const shared = new SharedPool(
  (context: Context) => new Levels(context),
  (levels) => levels.dispose(),
);

export const effect: EffectType = {
  create(context) {
    const levels = shared.acquire(context);
    return {
      begin: () => levels.update(),
      prepare(frame) {
        context.drawList.triangles = 0;
        frame.opaque = frame.opaque.flatMap((draw) => levels.refine(draw, frame.viewpoint));
        // Those that are seen through must keep their order, so each instance is taken by itself.
        frame.seeThrough = frame.seeThrough.flatMap((draw) =>
          levels.meshOf(draw.batch)
            ? Array.from({ length: draw.count }, (_, i) =>
                levels.refine({ ...draw, first: draw.first + i, count: 1 }, frame.viewpoint),
              ).flat()
            : levels.refine(draw, frame.viewpoint),
        );
      },
      // Frames that are run by hand must repeat, so they wait for the levels of detail. Others show the plain meshes.
      prepared: () => (context.host.scene.stepping ? levels.built() : undefined),
      dispose: () => shared.release(context),
    };
  },
};
