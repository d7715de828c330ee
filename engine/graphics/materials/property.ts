// The kinds of property that a material is described in. They know nothing of tags, loaders or back ends.
import type { Vec3 } from '../../core/vec3.ts';

/** One material of a glTF file. Its values are named by JSON pointer, as `KHR_animation_pointer` names them. */
export interface GltfMaterial {
  /** The value as the file has it, unchecked. */
  at(pointer: string): unknown;
  /** Clamps to a range, which is 0 to 1 unless it is given. Throws if the file has something other than a number. */
  number(pointer: string, fallback: number, min?: number, max?: number): number;
  /** Throws if the file has something other than a list as long as `fallback`. */
  numbers(pointer: string, fallback: number[]): number[];
}

/** What an attribute accepts: 0 to 1, any number from 0 up, a CSS colour, or on and off. */
export type AttributeKind = 'fraction' | 'amount' | 'color' | 'flag';

export interface Value<T, Attribute> {
  /** The value in `DEFAULT_MATERIAL`, and so of a tag that does not set it. glTF's own default may differ. */
  readonly fallback: T;
  /** Gives the tags an attribute of the property's name. The property's doc comment becomes that of the attribute. */
  readonly attribute?: Attribute;
  gltf(material: GltfMaterial): T;
}

export interface Factor<Attribute> extends Value<number, Attribute> {
  /** Has the GPU record hold something that is worked out from the value, under another name. */
  readonly stored?: { readonly name: string; from(value: number): number };
}

export interface TextureMap<Attribute> {
  /** The JSON pointer of its `textureInfo` in a glTF material. */
  readonly gltf: string;
  /** Whether it holds colours, which are encoded as sRGB. */
  readonly srgb?: boolean;
  /** The properties that it multiplies, each with the channels that do so. A shader reads any other map itself. */
  readonly scales?: Readonly<Record<string, string>>;
  /** Leaves it out of the tracers' atlas. */
  readonly rasterOnly?: boolean;
  /** Gives the tags an attribute of this name, which takes the URL of an image. */
  readonly attribute?: Attribute;
}

type OfKind<Kind, Description> = Description & { readonly kind: Kind };

/** A number. It is an `f32` in the GPU record. */
export const factor = <Attribute extends 'fraction' | 'amount' = never>(
  description: Factor<Attribute>,
): OfKind<'factor', Factor<Attribute>> => ({ kind: 'factor', ...description });

/** A linear colour. It is a `vec3f` in the GPU record. */
export const color = <Attribute extends 'color' = never>(
  description: Value<Readonly<Vec3>, Attribute>,
): OfKind<'color', Value<Readonly<Vec3>, Attribute>> => ({ kind: 'color', ...description });

/** A boolean. It is a bit of `flags` in the GPU record. */
export const flag = <Attribute extends 'flag' = never>(
  description: Value<boolean, Attribute>,
): OfKind<'flag', Value<boolean, Attribute>> => ({ kind: 'flag', ...description });

/** A value that only scripts or an extension read, and so is not in the GPU record. */
export const setting = <T, Attribute extends AttributeKind = never>(
  description: Value<T, Attribute>,
): OfKind<'setting', Value<T, Attribute>> => ({ kind: 'setting', ...description });

/** A texture, which a material may lack. */
export const map = <Attribute extends string = never>(
  description: TextureMap<Attribute>,
): OfKind<'map', TextureMap<Attribute>> => ({ kind: 'map', ...description });

/** An attribute that multiplies the colour property `of`. The material keeps only the product. */
export const multiplier = (of: string): Multiplier => ({ kind: 'multiplier', attribute: 'amount', fallback: 1, of });

export type Multiplier = OfKind<'multiplier', { attribute: 'amount'; fallback: number; of: string }>;
export type MapProperty = OfKind<'map', TextureMap<string>>;
export type ValueProperty =
  | OfKind<'factor', Factor<AttributeKind>>
  | OfKind<'color', Value<Readonly<Vec3>, AttributeKind>>
  | OfKind<'flag', Value<boolean, AttributeKind>>
  | OfKind<'setting', Value<unknown, AttributeKind>>;
export type Property = ValueProperty | MapProperty | Multiplier;
