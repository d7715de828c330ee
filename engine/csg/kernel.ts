import startManifold, { type ManifoldToplevel } from 'manifold-3d/manifold';
import wasm from 'manifold-3d/manifold.wasm?base64';
import { decodeBase64 } from '../core/inlined.ts';

export async function loadKernel(): Promise<ManifoldToplevel> {
  // Without `locateFile` it makes a URL from its own, which a script in a Blob does not have.
  const options = { wasmBinary: decodeBase64(wasm), locateFile: () => 'manifold.wasm' };
  const kernel = await startManifold(options);
  kernel.setup();
  return kernel;
}
