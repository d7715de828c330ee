import { differ } from '../../../core/differ.ts';
import { clamp } from '../../../core/scalar.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import { vector } from '../../probes/cpu/color.ts';
import { lobeLight } from '../../probes/cpu/harmonics.ts';
import { wrappedTexel } from '../../probes/cpu/octahedral.ts';
import type { ProbePool, SlotChanges } from '../../probes/cpu/probe-pool.ts';
import { CELLS_A_CASCADE, DEPTH_BYTES, LIVE, RECORD_LENGTH, SHIFT } from '../../probes/cpu/probe-table.ts';
import { radianceAt, TILE_DIRECTIONS } from '../../probes/cpu/tiles.ts';
import { LATTICE_SHIFT, WINDOW } from '../../probes/lattice.ts';
import { DEPTH_SIDE, HARMONICS_LENGTH } from '../../probes/probe-set.ts';
import { MAX_CASCADES } from '../../probes/settings.ts';
import { GlBuffer, GlTexture, type Bindings, type Memory } from '../device/resources.ts';
import { ATLAS_COLUMNS, DEPTH_TILE, LIGHT_TILE } from './constants.ts';

const FEWEST_ROWS = 8;
/** In a word of the grid, beside a live probe's slot and shift; and the whole word of a dead one. */
const [SHINES, BURIED] = [0x8000, 0x80000000];
const BRIGHTEST_HALF = 6e4;

/** For each texel of a tile of depths, where its bytes are among the probe's. The border repeats what lies past each edge. */
const BORDERED = new Uint16Array(DEPTH_TILE * DEPTH_TILE).map(
  (_, i) => 2 * wrappedTexel((i % DEPTH_TILE) - 1, Math.floor(i / DEPTH_TILE) - 1, DEPTH_SIDE),
);

const color = vector();

/** One texel that is not finite would black out all the cells around its probe. */
const storable = (value: number): number => (value > 0 ? Math.min(value, BRIGHTEST_HALF) : 0);

/** The runs of consecutive slots that lie in one row of an atlas. */
function runsOf(slots: Iterable<number>): [first: number, count: number][] {
  const runs: [number, number][] = [];
  for (const slot of Uint16Array.from(slots).sort()) {
    const last = runs.at(-1);
    if (last && slot === last[0] + last[1] && slot % ATLAS_COLUMNS) last[1]++;
    else runs.push([slot, 1]);
  }
  return runs;
}

/** A pool's probes as textures, for probes.wgsl. Only what has changed is uploaded. */
export class Atlases {
  private readonly changes: SlotChanges;
  private readonly uniforms: GlBuffer;
  /** A word for each cell: 0 for a probe that has not been traced, or else its slot and five bits an axis of its shift. */
  private grid?: GlTexture;
  /** A tile for each probe, of the mean and the deviation of its depths. */
  private depths?: GlTexture;
  /**
   * Two tiles for each. The first has its diffuse light, and in its alpha the power of two that scales both, since half
   * floats cannot hold daylight in lux. The second has its radiance and its share of sky.
   */
  private lights?: GlTexture;
  private corners: number[] = [];
  private typical: Vec3Like | null = null;
  private readonly lightRow = new Float32Array(4 * 2 * LIGHT_TILE ** 2 * ATLAS_COLUMNS);
  private readonly depthRow = new Uint8Array(2 * DEPTH_TILE ** 2 * ATLAS_COLUMNS);

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly memory: Memory,
    readonly pool: ProbePool,
  ) {
    this.changes = pool.watch();
    this.uniforms = memory.own(new GlBuffer(gl));
  }

  /** Brings the textures up to date, for a frame with this origin. */
  bindings(origin: Vec3Like, intensity: number): Bindings {
    const { windows } = this.pool.table;
    const { records, depths: surveyed } = this.changes;
    const [depths, lights] = this.reserve();
    const corners = windows.flatMap(({ first }) => first);
    if (!this.grid || surveyed.size || differ(corners, this.corners)) this.writeGrid();
    this.corners = corners;
    if (records.size) this.typical = this.pool.typicalLight() ?? this.typical;
    const live = (slots: Set<number>): number[] => [...slots].filter((slot) => this.pool.table.stateOf(slot) === LIVE);
    for (const [first, count] of runsOf(live(surveyed))) this.writeDepths(depths, first, count);
    for (const [first, count] of runsOf(live(records))) this.writeLights(lights, first, count);
    records.clear();
    surveyed.clear();

    const values = new Float32Array(8 * MAX_CASCADES + 12);
    windows.forEach(({ spacing, first, middle }, cascade) => {
      values.set(
        [...first.map((point, axis) => (point + LATTICE_SHIFT) * spacing - origin[axis]), spacing],
        4 * cascade,
      );
      values.set(
        middle.map((metres, axis) => metres - origin[axis]),
        4 * (MAX_CASCADES + cascade),
      );
    });
    const texels = [depths, lights].flatMap(({ width, height }) => [1 / width, 1 / height]);
    // Until a probe has been traced, everything is under the open sky.
    values.set(
      [...Array.from(this.typical ?? [0, 0, 0]), this.typical ? windows.length : 0, ...texels, intensity],
      8 * MAX_CASCADES,
    );
    return { probes: this.uniforms.fill(values), probeGrid: this.grid, probeDepths: depths, probeLights: lights };
  }

  dispose(): void {
    this.pool.unwatch(this.changes);
    this.memory.free(this.uniforms, this.grid, this.depths, this.lights);
  }

  /** The atlases grow by doubling, and are then filled anew. */
  private reserve(): [depths: GlTexture, lights: GlTexture] {
    const { gl, memory, depths, lights, changes } = this;
    const { used } = this.pool.table;
    const rows = Math.max(2 ** Math.ceil(Math.log2(used / ATLAS_COLUMNS)), FEWEST_ROWS);
    if (depths && lights && depths.height >= rows * DEPTH_TILE) return [depths, lights];
    memory.free(depths, lights);
    for (let slot = 0; slot < used; slot++) for (const slots of [changes.records, changes.depths]) slots.add(slot);
    this.depths = memory.own(
      new GlTexture(gl, gl.RG8, ATLAS_COLUMNS * DEPTH_TILE, rows * DEPTH_TILE, { texelBytes: 2 }),
    );
    this.lights = memory.own(new GlTexture(gl, gl.RGBA16F, 2 * ATLAS_COLUMNS * LIGHT_TILE, rows * LIGHT_TILE));
    return [this.depths, this.lights];
  }

  private writeGrid(): void {
    const { gl, memory } = this;
    const { table } = this.pool;
    const cascades = Math.max(table.windows.length, 1);
    if (this.grid?.height !== cascades * WINDOW) {
      memory.free(this.grid);
      this.grid = memory.own(new GlTexture(gl, gl.R32UI, WINDOW * WINDOW, cascades * WINDOW));
      this.grid.set(gl.TEXTURE_MIN_FILTER, gl.NEAREST).set(gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    }
    const words = new Uint32Array(cascades * CELLS_A_CASCADE);
    for (let slot = 0; slot < table.used; slot++) {
      const cell = table.cellOf(slot);
      if (cell < 0 || table.stateOf(slot) < LIVE) continue;
      let word = slot | SHINES;
      for (let axis = 0; axis < 3; axis++)
        word |= (table.records[slot * RECORD_LENGTH + SHIFT + axis] & 31) << (16 + 5 * axis);
      words[cell] = table.stateOf(slot) === LIVE ? word : BURIED;
    }
    this.grid
      .bind()
      .texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, this.grid.width, this.grid.height, gl.RED_INTEGER, gl.UNSIGNED_INT, words);
  }

  private writeDepths(atlas: GlTexture, first: number, count: number): void {
    const { gl, depthRow } = this;
    const { depths } = this.pool.table;
    for (let row = 0, to = 0; row < DEPTH_TILE; row++) {
      for (let slot = first; slot < first + count; slot++) {
        for (let texel = row * DEPTH_TILE; texel < (row + 1) * DEPTH_TILE; texel++) {
          depthRow[to++] = depths[slot * DEPTH_BYTES + BORDERED[texel]];
          depthRow[to++] = depths[slot * DEPTH_BYTES + BORDERED[texel] + 1];
        }
      }
    }
    const [x, y] = [(first % ATLAS_COLUMNS) * DEPTH_TILE, Math.floor(first / ATLAS_COLUMNS) * DEPTH_TILE];
    atlas
      .bind()
      .texSubImage2D(gl.TEXTURE_2D, 0, x, y, count * DEPTH_TILE, DEPTH_TILE, gl.RG, gl.UNSIGNED_BYTE, depthRow);
  }

  private writeLights(atlas: GlTexture, first: number, count: number): void {
    const { gl, lightRow } = this;
    const { shown, emitted, maps } = this.pool.light;
    const width = 2 * LIGHT_TILE * count;
    for (let slot = first; slot < first + count; slot++) {
      const terms = slot * HARMONICS_LENGTH;
      const level = Math.abs(shown[terms]) + Math.abs(shown[terms + 1]) + Math.abs(shown[terms + 2]);
      const exponent = clamp(Math.ceil(Math.log2(level)), -64, 64);
      const scale = 2 ** -exponent;
      const isEmitted = emitted[terms] + emitted[terms + 1] + emitted[terms + 2] > 0;
      for (let texel = 0; texel < TILE_DIRECTIONS.length; texel++) {
        const diffuse =
          4 * (Math.floor(texel / LIGHT_TILE) * width + 2 * LIGHT_TILE * (slot - first) + (texel % LIGHT_TILE));
        const glossy = diffuse + 4 * LIGHT_TILE;
        lobeLight(color, shown, terms, TILE_DIRECTIONS[texel]);
        for (let channel = 0; channel < 3; channel++) lightRow[diffuse + channel] = storable(color[channel] * scale);
        if (isEmitted) lobeLight(color, emitted, terms, TILE_DIRECTIONS[texel]);
        for (let channel = 0; channel < 3; channel++) {
          const radiance = radianceAt(maps, slot, texel, channel) + (isEmitted ? Math.max(color[channel], 0) : 0);
          lightRow[glossy + channel] = storable(radiance * scale);
        }
        lightRow[diffuse + 3] = exponent;
        lightRow[glossy + 3] = radianceAt(maps, slot, texel, 3);
      }
    }
    const [x, y] = [(first % ATLAS_COLUMNS) * 2 * LIGHT_TILE, Math.floor(first / ATLAS_COLUMNS) * LIGHT_TILE];
    atlas.bind().texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, LIGHT_TILE, gl.RGBA, gl.FLOAT, lightRow);
  }
}
