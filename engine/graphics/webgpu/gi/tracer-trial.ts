import type { TracerName } from './tracer.ts';

/** Under this many triangles, with copies counted, an SDF has nothing to gain. */
const LEAST_TRIANGLES = 10_000;
/** Milliseconds for a frame's whole budget of rays that are not worth saving. */
const AFFORDABLE = 2;
/** Triangles are exact, so the SDF must be this much faster. */
const LEAST_GAIN = 1.3;
/** A lost trial is held again once triangles have become this much dearer. */
const RETRIAL_GROWTH = 1.6;
/** The least of this many frames counts, since the first may compile and any may be disturbed. */
const FRAMES_A_MEASUREMENT = 4;
/** A frame with a smaller share of its budget measures mostly overhead. */
const LEAST_LOAD = 0.25;

/** A mirror needs the detail of triangles, and a device that is losing pixels needs speed. Only that starts a trial. */
export type Need = 'detail' | 'speed' | null;

/** Decides for `tracer="auto"`, by timing the scene's own rays through each tracer. */
export class TracerTrial {
  /** Whether the SDF is wanted only to be timed. */
  trying = false;

  private verdict: TracerName = 'triangles';
  /** Milliseconds for the whole budget, in the latest frames of the tracer that is wanted. */
  private recent: number[] = [];
  private triangleCost = 0;

  /** The tracer to use as soon as it can be. */
  get wanted(): TracerName {
    return this.trying ? 'sdf' : this.verdict;
  }

  /** `load` is the share of the budget that took those milliseconds. `triangles` counts the scene's. */
  record(tracer: TracerName, milliseconds: number, load: number, triangles: () => number, need: Need): void {
    if (need === 'detail') [this.trying, this.verdict] = [false, 'triangles'];
    if (tracer !== this.wanted || load < LEAST_LOAD || (this.wanted === 'triangles' && need !== 'speed')) return;
    this.recent.push(milliseconds / load);
    if (this.recent.length < FRAMES_A_MEASUREMENT) return;
    const cost = Math.min(...this.recent.splice(0));
    if (this.trying) {
      this.trying = false;
      this.verdict = cost * LEAST_GAIN <= this.triangleCost ? 'sdf' : 'triangles';
    } else if (tracer === 'sdf') {
      // The scene may have been swapped for a simple one.
      if (triangles() < LEAST_TRIANGLES) [this.verdict, this.triangleCost] = ['triangles', 0];
    } else if (cost > Math.max(AFFORDABLE, RETRIAL_GROWTH * this.triangleCost) && triangles() >= LEAST_TRIANGLES) {
      this.trying = true;
      this.triangleCost = cost;
    }
  }
}
