import transcoderScript from 'three/examples/jsm/libs/basis/basis_transcoder.js?text';
import transcoderWasm from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?base64';
import type { LevelFormat, TextureImage } from '../../world/texture.ts';
import type { GpuFeatures } from '../decode-image.ts';
import { WorkerPool } from '../worker-pool.ts';
import type { TranscodeJob } from './transcode.worker.ts';
import workerScript from './transcode.worker.ts?bundle';

/** Best first: UASTC is a subset of ASTC, and loses a little in BC7 and more in ETC2. */
const BLOCK_FORMATS: readonly (readonly [feature: string, format: LevelFormat])[] = [
  ['texture-compression-astc', 'astc-4x4-unorm'],
  ['texture-compression-bc', 'bc7-rgba-unorm'],
  ['texture-compression-etc2', 'etc2-rgba8unorm'],
];

const workers = new WorkerPool<TranscodeJob, TextureImage>(`${transcoderScript};\n${workerScript}`);

/** Transcodes Basis Universal data, ETC1S or UASTC. */
export async function decodeKtx2(
  bytes: Uint8Array,
  signal: AbortSignal,
  gpuFeatures?: GpuFeatures,
): Promise<TextureImage> {
  const features = await gpuFeatures?.();
  const blockFormat = BLOCK_FORMATS.find(([feature]) => features?.has(feature))?.[1] ?? null;
  // The bytes may be a small view of a whole model, all of which would be sent along.
  const file = bytes.slice();
  return workers.run({ file, blockFormat, wasmBase64: transcoderWasm }, [file.buffer], signal);
}
