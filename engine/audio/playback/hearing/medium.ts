import { airAbsorption, type Air } from '../../../acoustics/direct/air.ts';
import { Obstacles, type Standpoint } from '../../../acoustics/direct/obstacles.ts';
import { directPath, Path } from '../../../acoustics/direct/propagation.ts';
import type { Reach } from '../../../acoustics/direct/rolloff.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { WorldNode } from '../../../world/node.ts';
import type { Solver } from './acoustics.ts';
import { Ear } from './ear.ts';
import { DEFAULT_SOUND, type SoundSettings } from '../settings.ts';
import type { Soundscape } from '../soundscape.ts';
import { raysOf } from '../../../rays/scene-rays.ts';

/** Outside a scene, with no listener. */
const ORIGIN = new WorldNode();

const NO_AIR = airAbsorption(null);

/** Where a sound is. One with no node faces -Z, and nothing carries it. */
export interface Place {
  readonly position: Readonly<Vec3>;
  readonly node: WorldNode | null;
}

/** The walls, the air and the ear of a soundscape: all that lies between its sounds and the mixer. */
export class Medium {
  private readonly obstacles: Obstacles | null;
  private air: Air | null = null;
  private absorption = NO_AIR;
  private edits = 0;
  private listener: Standpoint | null = null;
  private readonly camera = { node: ORIGIN, acousticsSelf: false };
  /** A list of each length, since changing one's length would allocate. */
  private readonly carriers: WorldNode[][] = [[], [ORIGIN], [ORIGIN, ORIGIN]];
  private readonly query = {
    source: [NaN, NaN, NaN] as Vec3Like,
    ear: [NaN, NaN, NaN] as Vec3Like,
    sourceRadius: NaN,
    ignore: this.carriers[0],
    reach: DEFAULT_SOUND as Reach,
    directivity: NaN,
    facing: [NaN, NaN, NaN],
    air: NO_AIR,
    earCarrier: null as WorldNode | null,
    revision: 0,
  };

  constructor(private readonly scape: Soundscape) {
    this.obstacles = scape.scene && new Obstacles(scape.scene.world);
    scape.changed.listen(() => this.read());
    this.read();
  }

  /** Rises whenever every path may have changed, the camera's moves aside. */
  get revision(): number {
    return this.edits + (this.obstacles?.revision ?? 0);
  }

  get ear(): Standpoint {
    if (this.listener) return this.listener;
    this.camera.node = this.scape.scene?.camera.node ?? ORIGIN;
    return this.camera;
  }

  /** Whether a path can be solved without building a mesh's tree on this thread. */
  get prepared(): boolean {
    const { scene } = this.scape;
    return !scene || raysOf(scene).prepared;
  }

  async prepare(): Promise<void> {
    const { scene } = this.scape;
    if (scene) await raysOf(scene).prepare();
  }

  /** For a question, as opposed to a voice. Walls are looked for even out of range. */
  solveNow(node: WorldNode, settings: SoundSettings, ear: Standpoint): Path {
    const place = { node, position: node.worldPosition() };
    return this.solve(place, settings, new Ear().follow(ear), new Path(), this.scape.acoustics, true);
  }

  /** The shape or model that does not block the sounds that come to an ear. */
  carrierOf({ node, acousticsSelf }: Standpoint): WorldNode | null {
    return this.obstacles?.carrierOf(node, acousticsSelf) ?? null;
  }

  /** With no solver it takes the straight line, and allocates nothing. */
  solve(place: Place, settings: SoundSettings, ear: Ear, out: Path, solver: Solver | null, thorough = false): Path {
    const { node, position } = place;
    const { query } = this;
    const { scene } = this.scape;
    query.source = position;
    query.ear = ear.position;
    query.sourceRadius = settings.sourceRadius;
    query.reach = settings;
    query.directivity = settings.directivity;
    query.air = settings.acoustics ? this.absorption : NO_AIR;
    this.face(settings.directivity ? node : null);
    if (!settings.acoustics || !scene) return directPath(null, query, out);
    this.ignoreCarriers(node, settings.acousticsSelf, ear.standpoint as Standpoint);
    if (solver) solver.solve(query, out);
    else directPath(raysOf(scene), query, out, thorough);
    // Scratch space must not keep a removed model alive.
    query.earCarrier = null;
    for (let i = 0; i < query.ignore.length; i++) query.ignore[i] = ORIGIN;
    return out;
  }

  private face(node: WorldNode | null): void {
    const { facing } = this.query;
    const { matrix } = node ?? ORIGIN;
    const length = Math.sqrt(matrix[8] ** 2 + matrix[9] ** 2 + matrix[10] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) facing[axis] = -matrix[8 + axis] / length;
  }

  private ignoreCarriers(node: WorldNode | null, acousticsSelf: boolean, ear: Standpoint): void {
    const obstacles = this.obstacles as Obstacles;
    const ofSource = obstacles.carrierOf(node, acousticsSelf);
    const ofEar = (this.query.earCarrier = this.carrierOf(ear));
    this.query.revision = obstacles.revision;
    const ignore = (this.query.ignore = this.carriers[(ofSource ? 1 : 0) + (ofEar ? 1 : 0)]);
    if (ofSource) ignore[0] = ofSource;
    if (ofEar) ignore[ignore.length - 1] = ofEar;
  }

  private read(): void {
    const { air, listeners } = this.scape;
    if (air !== this.air) this.absorption = airAbsorption((this.air = air));
    this.listener = null;
    for (const listener of listeners) if (listener.node.shown) this.listener = listener;
    this.edits++;
  }
}
