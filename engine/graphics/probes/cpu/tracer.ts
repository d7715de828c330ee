import * as vec3 from '../../../core/vec3.ts';
import { SHIFT_STEP } from '../lattice.ts';
import { vector } from './color.ts';
import * as job from './job.ts';
import type { Job, Message, Result } from './job.ts';
import { lookAround } from './look.ts';
import { Meter } from './measure.ts';
import { Paths } from './paths.ts';
import { ProbeReader } from './probe-reader.ts';
import { DEAD, DEPTH_BYTES, LIVE, ProbeTable, RECORD_LENGTH, rowOf, SHIFT } from './probe-table.ts';
import { findRoom } from './room.ts';
import { Surface } from './surface.ts';
import { Surveyor } from './survey.ts';
import { TracedScene } from './traced-scene.ts';
import { seed as reseed } from './random.ts';

/** In spacings, about how far from a probe its paths meet the scene. */
const REACH = 4;
/** In spacings, how near a source glares. */
const GLARING = 1.5;
/** In spacings, how far off its surface a question is answered. */
const QUESTION_LIFT = 0.01;

/** Does the page's jobs on its own copies of the scene and the probes. It holds nothing that the page cannot send again. */
export class Tracer {
  private readonly scene = new TracedScene();
  private readonly table = new ProbeTable();
  private readonly probes = new ProbeReader(this.table);
  private readonly paths = new Paths(this.scene, this.probes);
  private readonly surface = new Surface(this.scene);
  private readonly meter = new Meter(this.paths);
  private readonly surveyor = new Surveyor(this.surface);

  take(message: Message): Result | null {
    if ('turns' in message) return this.run(message);
    this.paths.apply(message);
    return null;
  }

  dispose(): void {
    this.scene.dispose();
  }

  private run({ isNewTable, table, windows, epoch, seed, leastGlow, look, turns, guides, questions }: Job): Result {
    const { paths, probes } = this;
    if (isNewTable) this.table.clear();
    this.table.moveTo(windows);
    this.table.apply(table);
    probes.epoch = epoch;
    reseed(seed);
    paths.leastGlow = leastGlow;
    const unlit = look ? lookAround(look, this.surface, probes) : 0;
    const room = look?.findsRoom ? findRoom(look.eye, this.surface) : undefined;

    const start = performance.now();
    const count = turns.length / job.TURN_LENGTH;
    const found = new Float32Array(count * job.FOUND_LENGTH);
    const depths = new Uint8Array(count * DEPTH_BYTES);
    paths.readsProbes = true;
    for (let i = 0; i < count; i++) {
      const [turn, guide] = [rowOf(turns, i, job.TURN_LENGTH), rowOf(guides, i, job.MAP_TEXELS)];
      this.takeTurn(turn, guide, rowOf(found, i, job.FOUND_LENGTH), rowOf(depths, i, DEPTH_BYTES));
    }
    const turnTime = performance.now() - start;

    paths.readsProbes = paths.asks = false;
    const answers = questions.map(([point, normal]) => {
      const [{ spacing }] = windows;
      paths.favour(point, REACH * spacing);
      return this.meter.irradianceAt(vec3.addScaled(vector(), point, normal, QUESTION_LIFT * spacing), normal);
    });
    return { turnTime, found, depths, wanted: probes.takeWanted(), unlit, room, answers };
  }

  private takeTurn(turn: Int32Array, guide: Float32Array, found: Float32Array, depths: Uint8Array): void {
    const { table, surveyor, paths } = this;
    const position = vector();
    const spacing = table.positionOf(position, turn[job.SLOT]);
    let shift: vec3.Vec3 | null = vec3.clone(table.records.subarray(turn[job.SLOT] * RECORD_LENGTH + SHIFT));
    if (turn[job.SURVEYS]) {
      shift = surveyor.place(vec3.addScaled(position, position, shift, -SHIFT_STEP * spacing), spacing);
      vec3.copy(position, surveyor.position);
      if (shift) surveyor.measureDepths(depths);
    }
    if (shift) {
      paths.asks = turn[job.ASKS] > 0;
      paths.favour(position, REACH * spacing);
      found.set(this.meter.measure(position, turn[job.RAYS], guide));
      found.set(shift, job.FOUND_SHIFT);
      found[job.FOUND_GLARED] = Number(paths.isBesideSource(position, GLARING * spacing));
    }
    found[job.FOUND_STATE] = shift ? LIVE : DEAD;
  }
}
