import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import { RolloffBounds } from '../direct/rolloff.ts';
import type { PathQuery, PathSolver, PathSum } from '../propagation.ts';
import type { ListenerSimulation } from './listener-simulation.ts';
import { OcclusionRequest } from './occlusion-request.ts';
import type { OcclusionClient } from './occlusion-worker.ts';
import { UNOCCLUDED } from './occlusion.ts';
import { SourcePaths } from './source-paths.ts';

/** An end that has moved more than this many metres since the last solve has been teleported. */
const TELEPORT = 2;

const bounds = new RolloffBounds();

/** Follows the paths of one sounding source to a listener, from frame to frame. */
export class SourceSimulation implements PathSolver, OcclusionClient {
  readonly paths = new SourcePaths();
  /** Where the source was at the last solve. */
  readonly position: Vec3 = [NaN, NaN, NaN];
  /** False when the last solve does not carry on from the one before: an end was teleported, or is out of range. */
  continuous = false;

  readonly request = new OcclusionRequest();
  occlusion = UNOCCLUDED;
  generation = 0;

  private readonly earPosition: Vec3 = [NaN, NaN, NaN];
  private solved = false;

  constructor(private readonly listener: ListenerSimulation) {}

  reset(): void {
    this.generation++;
    this.solved = false;
    this.occlusion = UNOCCLUDED;
  }

  solve(query: PathQuery, out: PathSum): void {
    const { listener, paths, position, earPosition } = this;
    const { source, ear } = query;
    bounds.enclose(query.distanceModel);
    const { range } = bounds;
    const inRange = vec3.distance(source, ear) < range;
    const teleported = vec3.distance(source, position) > TELEPORT || vec3.distance(ear, earPosition) > TELEPORT;
    this.continuous = inRange && !teleported;
    vec3.copy(position, source);
    vec3.copy(earPosition, ear);

    const portalPath = inRange ? listener.portalPathFrom(source) : null;
    if (portalPath || !this.continuous) this.reset();
    if (portalPath) return paths.setPortalPath(portalPath, query).sum(out);
    if (inRange && (this.request.update(query, range, listener.graphRevision) || !this.solved)) {
      // A source's first solve is on this thread, so that it is never heard unoccluded while the worker answers.
      if (!this.solved || !listener.requestOcclusion(this)) this.occlusion = listener.solveOcclusion(query, range);
      this.solved = true;
    }
    paths.setOcclusion(this.occlusion, query, listener.airFactorFrom(source)).sum(out);
  }
}
