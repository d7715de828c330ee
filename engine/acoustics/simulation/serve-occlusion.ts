import type { Vec3 } from '../../core/vec3.ts';
import { RayScene } from '../../rays/ray-scene.ts';
import type { ProbeLayout } from '../probes/layout.ts';
import { ProbeTree } from '../probes/probe-tree.ts';
import type { MirrorUpdate } from '../mirror/feed.ts';
import { Mirror } from '../mirror/mirror.ts';
import type { PathingGraph } from '../diffraction/diffraction-simulator.ts';
import { OcclusionSolver } from './occlusion.ts';

/** The worker answers each with one passage for each question. */
export interface SolveJob {
  readonly bodies: MirrorUpdate | null;
  /** Left out while it is unchanged; `null` turns paths off. */
  readonly layout?: ProbeLayout | null;
  readonly questions: readonly {
    readonly source: Vec3;
    readonly ear: Vec3;
    readonly sourceRadius: number;
    readonly range: number;
    readonly sourceCarrier: number;
    readonly earCarrier: number;
  }[];
}

/** Makes this worker one that finds the ways of sounds. */
export function serveOcclusion(): void {
  const mirror = new Mirror();
  const rays = new RayScene(mirror.world);
  const finder = new OcclusionSolver();
  let graph: PathingGraph | null = null;
  let revision = 0;

  self.onmessage = ({ data: { bodies, layout, questions } }: MessageEvent<SolveJob>) => {
    if (bodies) {
      mirror.apply(bodies);
      revision++;
    }
    if (layout !== undefined) graph = layout && { layout, tree: new ProbeTree(layout.positions) };
    self.postMessage(
      questions.map((question) => {
        const earCarrier = mirror.ownerNode(question.earCarrier) ?? null;
        const ignore = [mirror.ownerNode(question.sourceCarrier), earCarrier].flatMap((owner) => owner ?? []);
        return finder.solve(rays, graph, { ...question, earCarrier, ignore, revision }, question.range);
      }),
    );
  };
}
