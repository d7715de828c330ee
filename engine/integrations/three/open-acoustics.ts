import type { Acoustics } from './acoustics.ts';
import type { AcousticsOptions } from './options.ts';

/** Fetches the sound engine, and gives the means to hear the meshes of a three.js scene. It needs no WebGPU. */
export async function openAcoustics(options: AcousticsOptions): Promise<Acoustics> {
  const { Acoustics } = await import('./acoustics.ts');
  return Acoustics.open(options);
}
