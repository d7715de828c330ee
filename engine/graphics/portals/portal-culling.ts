import { boxRadius, type Box } from '../../core/box.ts';
import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Body } from '../../world/body.ts';
import type { CellGraph } from '../../world/cells.ts';
import type { ChangeList } from '../../world/world.ts';
import { Display } from '../display.ts';
import type { LampView, Sight, Viewpoint } from '../views/viewpoint.ts';
import { isOpaque, isSolidLeaf } from './doors.ts';
import { Level, type Reached } from './level.ts';

/** Every box in view is tested against each level, so of many carved things only the largest count. */
const MOST_LEVELS = 8;
/** The margin about each portal: in pixels of a picture, and as a share of half a lamp's view. */
const PIXELS = 2;
const LAMP_MARGIN = 0.05;

/** What each face of a lamp's shadow map lights, or nothing where that may be anything. */
type Floods = (Reached | undefined)[];

const cubeAround = (point: Vec3Like, origin: Vec3Like, half: number): Box =>
  [0, 1, 2, 3, 4, 5].map((i) => point[i % 3] + origin[i % 3] + (i < 3 ? -half : half)) as Box;

function fromWorld(matrix: mat4.Mat4, origin: Vec3Like): mat4.Mat4 {
  const shift = mat4.identity();
  mat4.setColumn(shift, 3, -origin[0], -origin[1], -origin[2], 1);
  return mat4.multiply(shift, matrix, shift);
}

const hides = (body: Body): boolean =>
  body.node.shown &&
  body.flags.visible &&
  body.materials.every(isOpaque) &&
  Math.abs(mat4.determinant(body.node.matrix)) > 0;

/** Leaves out the bodies and the lamps that no opening of a scene's carved levels shows (Luebke and Georges, 1995). */
export class PortalCulling {
  readonly #graphs = new Map<Body, CellGraph>();
  readonly #leaves = new Set<Body>();
  #changes: ChangeList | null = null;
  #stopListening: (() => void) | undefined;
  #levels: Level[] | null = null;
  readonly #lit = new WeakMap<Level, WeakMap<LampView, Floods>>();

  constructor(private readonly scene: Scene) {}

  /** Gives a body the cells of its mesh, or takes them away. */
  set(body: Body, graph?: CellGraph): void {
    const { scene } = this;
    if (graph) this.#graphs.set(body, graph);
    else this.#graphs.delete(body);
    this.#levels = null;
    if (this.#graphs.size && !this.#changes) {
      this.#changes = scene.world.watch();
      // A scene that is not being drawn must not hold on to what has left it.
      let isQueued = false;
      this.#stopListening = scene.world.changed.listen(() => {
        if (!isQueued) queueMicrotask(() => ((isQueued = false), this.#takeChanges()));
        isQueued = true;
      });
    } else if (!this.#graphs.size && this.#changes) {
      scene.world.unwatch(this.#changes);
      this.#stopListening?.();
      this.#changes = null;
      this.#leaves.clear();
    }
    const display = scene.findSystem(Display);
    if (display) display.sightOf = this.#graphs.size ? (view, origin) => this.sightOf(view, origin) : undefined;
  }

  /** `view` is relative to `origin`. A parallel one has no one eye to start from. */
  sightOf(view: Viewpoint, origin: Vec3Like): Sight | undefined {
    this.#takeChanges();
    if (view.parallel) return undefined;
    const { center, right, up, near, matrix } = view;
    const eye = cubeAround(
      view.eye,
      origin,
      near * Math.hypot(...[center, right, up].map((axis) => vec3.length(axis))),
    );
    const margin = (2 * PIXELS) / Math.min(view.width, view.height);
    const seen = (this.#levels ??= this.#placeLevels()).flatMap((level) => {
      const reached = level.flood(eye, fromWorld(matrix, origin), margin);
      return reached ? { level, reached, shows: level.sightOf(reached, matrix, origin) } : [];
    });
    if (!seen.length) return undefined;
    return {
      shows: (boxes, at) => seen.every(({ shows }) => shows(boxes, at)),
      isLitBy: (lamp) =>
        seen.every(({ level, reached }) =>
          this.#floodsOf(lamp, level, origin).some((lit) => !lit || level.meet(lit, reached)),
        ),
    };
  }

  #floodsOf(lamp: LampView, level: Level, origin: Vec3Like): Floods {
    const known = this.#lit.get(level) ?? new WeakMap<LampView, Floods>();
    const eye = cubeAround(lamp.position, origin, lamp.near);
    // A lamp of some size shines round the edges of an opening.
    const flood = (matrix: mat4.Mat4): Reached | undefined =>
      level.stopsLight ? level.flood(eye, fromWorld(matrix, origin), lamp.isSoft ? 2 : LAMP_MARGIN) : undefined;
    const floods = known.get(lamp) ?? lamp.matrices.map(flood);
    this.#lit.set(level, known.set(lamp, floods));
    return floods;
  }

  #placeLevels(): Level[] {
    const leaves = [...this.#leaves];
    const solids = [...this.#graphs].filter(([body]) => this.scene.world.has(body) && hides(body));
    solids.sort(([a], [b]) => boxRadius(b.bounds) - boxRadius(a.bounds));
    return solids.slice(0, MOST_LEVELS).map(([body, graph]) => new Level(body, graph, leaves));
  }

  #takeChanges(): void {
    if (!this.#changes) return;
    const { bodies, lights } = this.#changes;
    for (const body of bodies.keys()) {
      const isLeaf = this.scene.world.has(body) && isSolidLeaf(body);
      if (this.#leaves.delete(body) || isLeaf || this.#graphs.has(body)) this.#levels = null;
      if (isLeaf) this.#leaves.add(body);
    }
    bodies.clear();
    lights.clear();
  }
}
