import type { Primitive } from '../../../world/mesh.ts';
import { Detail } from '../../raster/scene/vertex-layout.ts';
import { DETAIL_BYTES, LATER_UV_BYTES, uploadMesh, type MeshBuffers } from '../../raster/scene/vertices.ts';
import { pooled, type Device } from '../device/device.ts';
import { GlBuffer } from '../device/resources.ts';
import type { GlMesh } from './types.ts';

/** Gives an input of instance.wgsl its numbers. Integers stand for fractions. */
export function setAttribute(
  gl: WebGL2RenderingContext,
  location: number,
  buffer: GlBuffer,
  size: number,
  type: GLenum,
  stride = 0,
  offset = 0,
): void {
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer.handle);
  gl.enableVertexAttribArray(location);
  gl.vertexAttribPointer(location, size, type, type !== gl.FLOAT, stride, offset);
}

/** It is left bound. The instances' slots are set for each draw. */
export function vertexArrayOf(gl: WebGL2RenderingContext, mesh: MeshBuffers<GlBuffer>): WebGLVertexArrayObject {
  const { positions, normals, details, laterUvs, indices } = mesh;
  const vertexArray = gl.createVertexArray();
  gl.bindVertexArray(vertexArray);
  gl.bindBuffer(indices.target, indices.handle);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribDivisor(0, 1);
  setAttribute(gl, 1, positions, 3, gl.FLOAT);
  setAttribute(gl, 2, normals, 4, gl.SHORT);
  if (!details) return vertexArray;
  setAttribute(gl, 3, details, 4, gl.FLOAT, DETAIL_BYTES);
  setAttribute(gl, 4, details, 4, gl.BYTE, DETAIL_BYTES, 4 * Detail.tangent);
  setAttribute(gl, 5, details, 4, gl.UNSIGNED_SHORT, DETAIL_BYTES, 4 * Detail.color);
  if (laterUvs) {
    setAttribute(gl, 6, details, 4, gl.FLOAT, LATER_UV_BYTES, laterUvs);
    setAttribute(gl, 7, details, 2, gl.FLOAT, LATER_UV_BYTES, laterUvs + 16);
  }
  return vertexArray;
}

function upload({ gl }: Device, primitive: Primitive): GlMesh {
  const resources: GlBuffer[] = [];
  gl.bindVertexArray(null);
  const buffers = uploadMesh(primitive, (memory, isIndex) => {
    const buffer = new GlBuffer(gl, isIndex ? gl.ELEMENT_ARRAY_BUFFER : gl.ARRAY_BUFFER, gl.STATIC_DRAW);
    resources.push(buffer);
    return buffer.fill(memory);
  });
  const vertexArray = vertexArrayOf(gl, buffers);
  const dispose = (): void => {
    gl.deleteVertexArray(vertexArray);
    for (const buffer of resources) buffer.dispose();
  };
  return { ...buffers, vertexArray, resources, dispose };
}

/** A primitive that bends is drawn at rest, until posing.ts gives it vertices of its own. */
export const meshPool = pooled<Primitive, GlMesh>((device, primitive) => {
  const { rest } = primitive as { rest?: Primitive };
  if (!rest) return upload(device, primitive);
  const pool = device.shared(meshPool);
  const shared: GlMesh = pool.acquire(rest);
  const { gl } = device;
  const [vertexArray, own] = [vertexArrayOf(gl, shared), shared.resources.length];
  const resources = [...shared.resources];
  const dispose = (): void => {
    gl.deleteVertexArray(vertexArray);
    for (const resource of resources.slice(own)) resource.dispose();
    pool.release(rest);
  };
  return { ...shared, vertexArray, resources, dispose };
});
