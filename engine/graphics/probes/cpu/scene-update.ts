// What a tracer is told of a scene. All of it can be posted to a worker.
import type { Vec3 } from '../../../core/vec3.ts';
import type { LightSettings } from '../../../world/light.ts';
import type { Mesh } from '../../../world/mesh.ts';
import type { Shape } from '../../../world/shape.ts';
import type { Material } from '../../materials/material.ts';
import type { Texture } from '../../materials/texture.ts';

/** A small square copy of an image, as sRGB bytes with straight alpha. */
export interface Thumbnail {
  readonly side: number;
  readonly bytes: Uint8Array | Uint8ClampedArray;
}

/** What bodies share, and name by an id. */
export type Asset = Mesh | Thumbnail;

export interface MapRecord extends Pick<Texture, 'wrap' | 'uvSet' | 'transform'> {
  readonly image: number;
}

type Kept = 'color' | 'emissive' | 'opacity' | 'alphaMode' | 'alphaCutoff' | 'doubleSided' | 'unlit' | 'transmission';

/** All that bounced light knows of a material. */
export interface Finish extends Pick<Material, Kept> {
  /** The share of light that a non-metal's specular lobe reflects. */
  readonly gloss: number;
  /** The share of rays that go on as from a mirror. */
  readonly mirroring: number;
  readonly colorMap?: MapRecord;
  readonly emissiveMap?: MapRecord;
}

export const glows = ({ unlit, color, emissive }: Finish): boolean => Math.max(...(unlit ? color : emissive)) > 0;

export interface BodyRecord {
  readonly matrix: readonly number[];
  /** A number is the id of a mesh. Whatever has a map or glows is a mesh. */
  readonly geometry: Shape | number;
  /** There is one for each part. */
  readonly finishes: readonly Finish[];
  readonly gi: boolean;
  readonly shadows: boolean;
}

export interface LightRecord extends LightSettings {
  readonly position: Vec3;
  /** The unit direction in which its light travels. */
  readonly forward: Vec3;
}

/** The texels along a side of a `SkyRecord`'s map. Each is about 0.11 radians wide. */
export const SKY_SIDE = 32;

export interface SkyRecord {
  /** An octahedral map of linear RGB, before the sky is turned and scaled. */
  readonly map: Float32Array;
  readonly intensity: number;
  /** Radians about Y. */
  readonly rotation: number;
}

export interface SceneUpdate {
  readonly assets: [id: number, asset: Asset][];
  /** `null` is for a body that has left. */
  readonly bodies: [id: number, record: BodyRecord | null][];
  readonly removedAssets: number[];
  /** These two are there if they have changed. */
  lights?: readonly LightRecord[];
  sky?: SkyRecord;
}
