import transcoderScript from 'three/examples/jsm/libs/basis/basis_transcoder.js?text';
import transcoderWasm from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?base64';
import type { TextureImage } from '../../graphics/materials/texture.ts';
import type { BlockFormats } from '../texture-image.ts';
import { withSecondTry } from '../../core/workers/death.ts';
import { WorkerPool } from '../../core/workers/pool.ts';
import type { TranscodeJob } from './transcode.worker.ts';
import workerScript from './transcode.worker.ts?bundle';
import { withoutEval } from './without-eval.ts';

const workers = new WorkerPool<TranscodeJob, TextureImage>(`${withoutEval(transcoderScript)};\n${workerScript}`);

/** Transcodes Basis Universal data, ETC1S or UASTC. */
export async function decodeKtx2(
  bytes: Uint8Array,
  signal: AbortSignal,
  blockFormats?: BlockFormats,
): Promise<TextureImage> {
  const blockFormat = (await blockFormats?.())?.[0] ?? null;
  return withSecondTry(() => {
    // The bytes may be a small view of a whole model, all of which would be sent along.
    const file = bytes.slice();
    return workers.run({ file, blockFormat, wasmBase64: transcoderWasm }, [file.buffer], signal);
  });
}
