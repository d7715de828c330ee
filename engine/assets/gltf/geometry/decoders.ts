interface Decoders {
  draco?: Promise<unknown>;
  meshopt?: Promise<unknown>;
}

/** Filled in by the scripts that are put ahead of the worker's own. Each is bundled apart, so they meet on `self`. */
export const decoders: Decoders = ((self as { meepDecoders?: Decoders }).meepDecoders ??= {});
