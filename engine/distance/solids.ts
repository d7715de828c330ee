import { emptyBox, type Box } from '../core/box.ts';
import type { Mesh, Primitive } from '../world/mesh.ts';
import { hashOf, Welder } from './welder.ts';

/** Which triangles of a part bound a solid: all, none, or those whose bit is set. */
export type SolidTriangles = boolean | Uint32Array;

/** Triangles that hang together by their corners. */
interface Shell {
  /** A sum in which an edge and its reverse cancel, so that a shell with no rim gives 0. */
  rim: number;
  /** Six times its volume; negative if it faces inward. */
  volume: number;
  readonly box: Box;
  solid: boolean;
}

const STEPS_A_YIELD = 0x4000;
/**
 * A solid fills at least this share of the cube on its longest side. A sheet with faces both ways has no rim and no
 * volume.
 */
const LEAST_VOLUME = 1e-9;

const holds = (outer: Box, inner: Box): boolean =>
  inner.every((side, i) => (i < 3 ? side >= outer[i] : side <= outer[i]));

function addTriangle(shell: Shell, { positions: p, indices }: Primitive, ids: Int32Array, at: number, to: Box): void {
  const { box } = shell;
  for (let corner = 0; corner < 3; corner++) {
    const [from, next] = [indices[at + corner], indices[at + ((corner + 1) % 3)]];
    shell.rim = (shell.rim + hashOf(ids[from], ids[next], 0) - hashOf(ids[next], ids[from], 0)) | 0;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], p[3 * from + axis]);
      box[axis + 3] = Math.max(box[axis + 3], p[3 * from + axis]);
    }
  }
  const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
  for (let x = 0; x < 3; x++) {
    const [y, z] = [(x + 1) % 3, (x + 2) % 3];
    const area = (p[b + y] - p[a + y]) * (p[c + z] - p[a + z]) - (p[b + z] - p[a + z]) * (p[c + y] - p[a + y]);
    shell.volume += (p[a + x] - to[x]) * area;
  }
}

/** A closed shell that faces outward is a solid. One that faces inward is a hollow in such a one, or else a room. */
function markSolids(shells: readonly Shell[], knownClosed: boolean): void {
  const least = ({ box }: Shell): number =>
    LEAST_VOLUME * Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]) ** 3;
  const closed = shells.filter((shell) => (knownClosed || !shell.rim) && Math.abs(shell.volume) > least(shell));
  const outward = closed.filter((shell) => shell.volume > 0).sort((a, b) => b.volume - a.volume);
  for (const shell of closed) {
    shell.solid = shell.volume > 0 || outward.some((outer) => holds(outer.box, shell.box));
  }
}

/**
 * By part. It goes by shells and not by parts, since a solid may have a part for each face, and a part may hold a
 * whole room's furniture. It yields often, so that a large mesh can be taken in slices.
 */
export function* findSolids(mesh: Mesh): Generator<void, SolidTriangles[]> {
  const parts = mesh.primitives.filter(({ mode }) => mode === 'triangles');
  const vertices = parts.reduce((sum, { positions }) => sum + positions.length / 3, 0);
  const welder = new Welder(mesh.bounds, vertices);
  const idsOf = new Map<Primitive, Int32Array>();
  for (const part of parts) {
    const { positions, indices } = part;
    const ids = new Int32Array(positions.length / 3);
    idsOf.set(part, ids);
    for (let i = 0; i < ids.length; i++) {
      ids[i] = welder.idOf(positions, 3 * i);
      if (i % STEPS_A_YIELD === 0) yield;
    }
    for (let i = 0; i < indices.length; i++) {
      if (i % 3) welder.join(ids[indices[i - 1]], ids[indices[i]]);
      if (i % STEPS_A_YIELD === 0) yield;
    }
  }

  const shells = new Map<number, Shell>();
  const shellOf = (id: number): Shell => {
    const group = welder.groupOf(id);
    let shell = shells.get(group);
    if (!shell) shells.set(group, (shell = { rim: 0, volume: 0, box: emptyBox(), solid: false }));
    return shell;
  };
  for (const [part, ids] of idsOf) {
    for (let at = 0; at + 2 < part.indices.length; at += 3) {
      addTriangle(shellOf(ids[part.indices[at]]), part, ids, at, mesh.bounds as Box);
      if (at % STEPS_A_YIELD === 0) yield;
    }
  }
  markSolids([...shells.values()], mesh.closed ?? false);

  const found: SolidTriangles[] = [];
  for (const part of mesh.primitives) {
    const ids = idsOf.get(part) ?? [];
    const triangles = ids.length && Math.floor(part.indices.length / 3);
    const bits = new Uint32Array(Math.ceil(triangles / 32));
    let count = 0;
    for (let i = 0; i < triangles; i++) {
      if (i % STEPS_A_YIELD === 0) yield;
      if (!shellOf(ids[part.indices[3 * i]]).solid) continue;
      bits[i >> 5] |= 1 << (i & 31);
      count++;
    }
    found.push(count > 0 && (count === triangles || bits));
  }
  return found;
}
