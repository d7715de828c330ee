import { boxCenter } from '../../core/box.ts';
import * as mat4 from '../../core/mat4.ts';
import type { Mat4 } from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import { invertBodyMatrix } from '../../rays/body-space.ts';
import { Body } from '../../world/body.ts';
import type { Mesh } from '../../world/mesh.ts';
import { WorldNode } from '../../world/node.ts';

/** Its matrix is given whole, since nested scales can shear. */
class FrozenNode extends WorldNode {
  constructor(private readonly pose: Readonly<Mat4>) {
    super();
  }

  override get matrix(): Readonly<Mat4> {
    return this.pose;
  }
}

/** How the space of a body's BLAS, which is centred on its mesh, lies in the world. */
export interface BlasSpace {
  readonly toWorld: Mat4;
  readonly fromWorld: Mat4;
  /** The square of a step in the world is at least the sum of its squares along the BLAS's axes, each times this. */
  readonly weights: Vec3;
  readonly mirrored: boolean;
}

function blasSpaceOf(matrix: Readonly<Mat4>, mesh: Mesh): BlasSpace {
  const [toWorld, fromWorld] = [[...matrix], mat4.identity()];
  mat4.setColumn(toWorld, 3, ...mat4.transformPoint([0, 0, 0], matrix, boxCenter(mesh.bounds)), 1);
  invertBodyMatrix(fromWorld, toWorld);

  const axes = [0, 1, 2].map((axis) => mat4.column([0, 0, 0], matrix, axis));
  const [x, y, z] = axes.map((axis) => vec3.normalize([0, 0, 0], axis));
  const [xy, yz, zx] = [vec3.dot(x, y), vec3.dot(y, z), vec3.dot(z, x)].map(Math.abs);
  // Two lower bounds on how much shear can shorten a step: Gershgorin's, and one from the determinant for strong shear.
  const volume = vec3.dot(x, vec3.cross([0, 0, 0], y, z));
  const shortening = Math.max(1 - Math.max(xy + yz, yz + zx, zx + xy), volume ** 2 / 2.25);
  const weights = axes.map((axis) => shortening * vec3.dot(axis, axis)) as Vec3;
  return { toWorld, fromWorld, weights, mirrored: volume < 0 };
}

/** A copy of a body as it stood at one moment, as triangles. */
export class FrozenBody extends Body {
  #space: BlasSpace | undefined;

  constructor(
    readonly mesh: Mesh,
    matrix: Readonly<Mat4>,
  ) {
    super(new FrozenNode(matrix), { geometry: mesh });
  }

  get space(): BlasSpace {
    return (this.#space ??= blasSpaceOf(this.node.matrix, this.mesh));
  }
}
