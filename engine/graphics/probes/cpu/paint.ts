// The colours of a mesh's triangles, from its vertices and the thumbnails of its maps.
import type { Vec3 } from '../../../core/vec3.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { texelOf } from '../../materials/texture-alpha.ts';
import type { MapRecord, Thumbnail } from './scene-update.ts';

const LINEAR = Float64Array.from({ length: 256 }, (_, byte) =>
  byte > 10 ? ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte / 255 / 12.92,
);

/** A point of a mesh: the first index of its triangle, and the weights of the second and third corners. */
export class Spot {
  primitive!: Primitive;
  first = 0;
  u = 0.5;
  v = 0.5;

  /** One component of a vertex attribute here. */
  mix(values: Float32Array, size: number, component: number): number {
    const { first, u, v } = this;
    const { indices } = this.primitive;
    return (
      values[indices[first] * size + component] * (1 - u - v) +
      values[indices[first + 1] * size + component] * u +
      values[indices[first + 2] * size + component] * v
    );
  }

  /** The triangle's first corner, and its sides from there. */
  triangle(corner: Vec3, a: Vec3, b: Vec3): void {
    const { first } = this;
    const { indices, positions } = this.primitive;
    for (let axis = 0; axis < 3; axis++) {
      corner[axis] = positions[3 * indices[first] + axis];
      a[axis] = positions[3 * indices[first + 1] + axis] - corner[axis];
      b[axis] = positions[3 * indices[first + 2] + axis] - corner[axis];
    }
  }

  /** Multiplies a colour by that of the vertices, and returns their alpha. */
  tintByVertices(color: Vec3): number {
    const { colors } = this.primitive;
    if (!colors) return 1;
    for (let channel = 0; channel < 3; channel++) color[channel] *= this.mix(colors, 4, channel);
    return this.mix(colors, 4, 3);
  }

  /** Multiplies a colour by that of a map, and returns the map's alpha. */
  tintByMap(color: Vec3, { uvSet = 0, transform: m, wrap }: MapRecord, { side, bytes }: Thumbnail): number {
    const { uvs } = this.primitive;
    const set = uvs?.[uvSet] ?? uvs?.[0];
    const u = set ? this.mix(set, 2, 0) : 0;
    const v = set ? this.mix(set, 2, 1) : 0;
    const column = texelOf(m ? m[0] * u + m[1] * v + m[2] : u, side, wrap?.[0]);
    const at = 4 * (texelOf(m ? m[3] * u + m[4] * v + m[5] : v, side, wrap?.[1]) * side + column);
    for (let channel = 0; channel < 3; channel++) color[channel] *= LINEAR[bytes[at + channel]];
    return bytes[at + 3] / 255;
  }
}
