import { ProbeTree } from '../../../acoustics/field/probe-tree.ts';
import { Mirror } from '../../../acoustics/mirror/mirror.ts';
import { PathFinder, type Graph } from '../../../acoustics/paths/path-finder.ts';
import { greet } from '../../../core/lifeline.ts';
import { RayScene } from '../../../rays/ray-scene.ts';
import type { SolveJob } from './messages.ts';

const mirror = new Mirror();
const rays = new RayScene(mirror.world);
const finder = new PathFinder();
let graph: Graph | null = null;
let revision = 0;

onmessage = ({ data: { bodies, layout, questions } }: MessageEvent<SolveJob>) => {
  if (bodies) {
    mirror.apply(bodies);
    revision++;
  }
  if (layout !== undefined) graph = layout && { layout, tree: new ProbeTree(layout.positions) };
  postMessage(
    questions.map((question) => {
      const earCarrier = mirror.ownerNode(question.earCarrier) ?? null;
      const ignore = [mirror.ownerNode(question.sourceCarrier), earCarrier].flatMap((owner) => owner ?? []);
      return finder.solve(rays, graph, { ...question, earCarrier, ignore, revision }, question.range);
    }),
  );
};

greet();
