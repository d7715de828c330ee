/** The longest side that every WebGPU device accepts. */
export const MAX_TEXTURE_SIZE = 8192;

/** Whether an image is read as sRGB depends on the slot that uses it. */
export type LevelFormat = 'rgba8unorm' | 'bc7-rgba-unorm' | 'etc2-rgba8unorm' | 'astc-4x4-unorm';

/**
 * Pixels, top row first, with straight alpha. They stay on the CPU while in use, so that they outlive a lost device.
 * The renderer makes the mipmaps of a bitmap, and of an `rgba8unorm` image that has one level.
 */
export type TextureImage = Pixels & {
  readonly use?: TextureUse;
  /** A hash of the file that it came from, which is the same in every browser. */
  readonly mark?: number;
};

type Pixels =
  | { readonly kind: 'bitmap'; readonly bitmap: ImageBitmap }
  | {
      readonly kind: 'levels';
      readonly format: LevelFormat;
      /** The compressed formats need both sides to be multiples of 4. */
      readonly width: number;
      readonly height: number;
      readonly levels: readonly Uint8Array[];
      /** Only the GPU can read compressed blocks, so a compressed image with alpha carries a copy of it for the CPU. */
      readonly alpha?: AlphaPlane;
    };

/** What the renderer is to make of an image as it uploads it. */
export type TextureUse =
  /** A colour map with clear parts, for a surface that is cut out under an alpha of `cutoff`, or with 0 is blended. */
  | { readonly kind: 'color'; readonly cutoff: number }
  /** A roughness map. If it is grey it says nothing of metalness, which stays that of the map that it `replaces`. */
  | { readonly kind: 'roughness'; readonly replaces?: TextureImage };

/** An image's alpha at any size, a byte a texel. */
export interface AlphaPlane {
  readonly width: number;
  readonly height: number;
  readonly bytes: Uint8Array;
}

export type Wrap = 'repeat' | 'mirror-repeat' | 'clamp-to-edge';

/** An image as one material slot uses it. */
export interface Texture {
  readonly image: TextureImage;
  /** [repeat] */
  readonly wrap?: readonly [Wrap, Wrap];
  /** Show enlarged texels as squares. [false] */
  readonly pixelated?: boolean;
  /** Show the nearest texel where the image is reduced, in place of a blend. [linear] */
  readonly minFilter?: GPUFilterMode;
  /** How its mipmaps are read, if at all. [linear] */
  readonly mipmapFilter?: GPUFilterMode | 'none';
  /** Which set of texture coordinates it reads, from 0 to 4. A colour map reads one of the first two. [0] */
  readonly uvSet?: number;
  /** The two rows of an affine map: `u' = a u + b v + c`, `v' = d u + e v + f`. */
  readonly transform?: readonly [number, number, number, number, number, number];
}
