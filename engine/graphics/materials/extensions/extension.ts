import type { Property } from '../property.ts';

/** What the `index.ts` of an extension's folder exports. */
export interface MaterialExtension {
  /** Its values and maps. Those that a `Material` lacks have their `fallback`. */
  readonly properties: Readonly<Record<string, Property>>;
  /** The WGSL that it lays over the rasteriser's shader, and over the path tracer's. */
  readonly rasterCode: string;
  readonly tracedCode: string;
}

/** In the order in which their shaders lie over each other, which is that of glTF's layers from the inside out. */
export const EXTENSION_NAMES = [
  'specular',
  'anisotropy',
  'iridescence',
  'transmission',
  'volume',
  'dispersion',
  'sheen',
  'clearcoat',
] as const;

export type ExtensionName = (typeof EXTENSION_NAMES)[number];
