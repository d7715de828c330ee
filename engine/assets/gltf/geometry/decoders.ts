import type { MeshoptSpan } from '../extensions/meshopt/view.ts';
import type { Gltf } from '../json.ts';
import type { Accessor, View } from './accessor.ts';

export interface Decoders {
  /** Replaces the accessors of every primitive that has Draco data. */
  draco?: (json: Gltf, views: readonly View[], accessors: Accessor[]) => void;
  /** Decompresses one buffer view. */
  meshopt?: (bytes: Uint8Array, span: MeshoptSpan) => Uint8Array;
}

type StartingDecoders = { [Name in keyof Decoders]: Promise<Decoders[Name]> };

/** Filled in by the scripts that are put ahead of the worker's own. Each is bundled apart, so they meet on `self`. */
export const decoders: StartingDecoders = ((self as { meepDecoders?: StartingDecoders }).meepDecoders ??= {});
