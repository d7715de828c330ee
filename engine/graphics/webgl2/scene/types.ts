// What WebGL2 holds a scene in.
import type * as raster from '../../raster/scene/batches.ts';
import type { RasterScene } from '../../raster/scene/raster-scene.ts';
import type { MeshBuffers } from '../../raster/scene/vertices.ts';
import type { Device } from '../device/device.ts';
import type { Constants } from '../device/link.ts';
import type { Bindings, GlBuffer, GlTexture, Resource } from '../device/resources.ts';

/** What is laid over a shader, and what that reads. */
export interface Shading {
  readonly parts: readonly string[];
  readonly constants?: Constants;
  readonly bindings?: Bindings;
  /** Whether a material that needs the room for its maps may do without it. */
  readonly isOptional?: boolean;
}

/** A material's maps, or those and its extensions. */
export interface MaterialShading extends Shading {
  /** The same where the parts and the constants are. */
  readonly key: string;
  readonly resources: readonly Resource[];
  /** Whether its parts have the entry points of maps/cut-out.wgsl and maps/cut-out-shadow.wgsl. */
  readonly isCutOut?: boolean;
  /** What a shader that reads only the colour map's alpha needs in place of `parts`. The last is enough to read it. */
  readonly casterParts: readonly string[];
  dispose(): void;
}

export interface GlMesh extends MeshBuffers<GlBuffer> {
  readonly vertexArray: WebGLVertexArrayObject;
  readonly resources: Resource[];
  /** Brings its vertices up to its pose. */
  pose?(): void;
  dispose(): void;
}

export interface GlResources {
  readonly device: Device;
  readonly pass: WebGL2RenderingContext;
  readonly records: GlTexture;
  readonly slots: GlBuffer;
  readonly mesh: GlMesh;
  readonly maps: MaterialShading;
  readonly extended: MaterialShading;
  readonly partial: { readonly casterCode: string };
  readonly pulling: never;
}

export type Batch = raster.Batch<GlResources>;
export type Draw = raster.Draw<GlResources>;
export type MapCode = raster.MapCode<GlResources>;
export type GlScene = RasterScene<GlResources>;
