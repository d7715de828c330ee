import { readBuffer } from '../../device/readback.ts';
import { TALLY } from './layouts.ts';

/** Probes that a rare ray or pixel wants keep turning up, and are not worth staying awake for. */
const UNSETTLED_SHARE = 0.02;
/** Probes that have just come into view have their turns first, and have had several after this many frames. */
const FRAMES_AFTER_ARRIVAL = 8;

/** Follows the GPU's counts, a frame or two behind, and tells from them when the probes may rest. */
export class Progress {
  /** Frames traced so far. */
  frame = 0;
  settled = false;
  counts = { rays: 0, probes: 0, liveProbes: 0, pooledProbes: 0 };

  /** No frame before this one can show that they have settled. */
  private awakeUntil = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly tally: GPUBuffer,
  ) {}

  /** Keeps the probes from resting for at least that many more frames. */
  wake(frames: number): void {
    this.settled = false;
    this.awakeUntil = Math.max(this.awakeUntil, this.frame + frames);
  }

  /** Call it when a frame that traced has been submitted. Resolves to its rays. */
  async read(): Promise<number> {
    // It rejects when the device is lost, which is dealt with elsewhere.
    const bytes = await readBuffer(this.device, this.tally).catch(() => null);
    if (!bytes) return 0;
    const tally = new Uint32Array(bytes);
    const [frame, live] = [tally[TALLY.frame], tally[TALLY.live]];
    if (tally[TALLY.awaited]) this.awakeUntil = Math.max(this.awakeUntil, frame + FRAMES_AFTER_ARRIVAL);
    this.settled ||= frame >= this.awakeUntil && tally[TALLY.unsettled] <= UNSETTLED_SHARE * live;
    const [rays, probes] = [tally[TALLY.rays], tally[TALLY.turns]];
    this.counts = { rays, probes, liveProbes: live, pooledProbes: tally[TALLY.pooled] };
    return rays;
  }
}
