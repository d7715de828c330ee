import decoderScript from 'ogv/dist/ogv-decoder-audio-vorbis-wasm.js?text';
import { withSecondTry } from '../../../core/workers/death.ts';
import { WorkerPool } from '../../../core/workers/pool.ts';
import type { Samples } from '../../dsp/samples.ts';
import type { VorbisJob } from './vorbis.worker.ts';
import workerScript from './vorbis.worker.ts?bundle';

const workers = new WorkerPool<VorbisJob, Samples>(`${decoderScript};\n${workerScript}`);

/** An Ogg Vorbis file, mixed down to stereo. */
export const decodeVorbis = (job: VorbisJob, signal: AbortSignal): Promise<Samples> =>
  withSecondTry(() => workers.run(job, [], signal));
