import type { MeshoptSpan } from '../layout.ts';
import type { ArrayType, Components } from './accessor.ts';

export interface DracoMesh {
  /** Every vertex's components of the attribute that has this id. */
  attribute(id: number, Type: ArrayType): Components;
  /** Three vertices for each triangle. */
  corners(): Components;
}

interface Decoders {
  /** The mesh lasts until `use` returns. */
  draco?: Promise<(bytes: Uint8Array, use: (mesh: DracoMesh) => void) => void>;
  meshopt?: Promise<(bytes: Uint8Array, span: MeshoptSpan) => Uint8Array>;
}

/** Filled in by the scripts that are put ahead of the worker's own. Each is bundled apart, so they meet on `self`. */
export const decoders: Decoders = ((self as { meepDecoders?: Decoders }).meepDecoders ??= {});
