// Skins and morph targets, by transform feedback. A scene in which nothing bends never fetches this.
import type { PosedPrimitive, PoseValues } from '../../../animation/posed-primitive.ts';
import type { Deformation } from '../../../world/deformation.ts';
import { pooled, type Device } from '../device/device.ts';
import { GlBuffer, RecordTexture } from '../device/resources.ts';
import { meshPool, setAttribute } from './meshes.ts';
import code from './pose.wgsl?glsl';
import type { GlMesh } from './types.ts';

/** A position, a normal and a tangent, as `Posed` has them. */
const VERTEX_BYTES = 40;
const RECIPE = { parts: [code], vertex: 'poseVertex', captured: ['V0', 'V1', 'V2'] };

const inWholeTexels = (words: number): number => 4 * Math.ceil(words / 4);

const deformations = pooled(({ gl }, { words }: Deformation) => {
  const padded = new Uint32Array(inWholeTexels(words.length));
  padded.set(words);
  const records = new RecordTexture(gl, padded.byteLength);
  records.write(padded, 0, padded.length);
  return records;
});

/** The `pose` of pose.wgsl, which all the primitives of one copy of a mesh share. */
const poses = pooled(({ gl }, pose: PoseValues) => {
  const values = new Float32Array(inWholeTexels(4 + 16 * pose.palette.length + pose.weights.length));
  const records = new RecordTexture(gl, values.byteLength);
  let revision = -1;
  function update(): void {
    if (revision === pose.revision) return;
    revision = pose.revision;
    values[0] = pose.palette.length;
    pose.palette.forEach((matrix, joint) => values.set(matrix, 4 + 16 * joint));
    values.set(pose.weights, 4 + 16 * pose.palette.length);
    records.write(values, 0, values.length);
  }
  return { records, update, dispose: () => records.dispose() };
});

/** Gives a mesh vertices of its own, which its `pose` writes. */
export function makePosed(device: Device, mesh: GlMesh, { rest, deformation, pose }: PosedPrimitive): void {
  if (mesh.pose) return;
  const { gl } = device;
  const count = rest.positions.length / 3;
  const posed = new GlBuffer(gl, gl.ARRAY_BUFFER, gl.DYNAMIC_COPY).fill(count * VERTEX_BYTES);
  const atRest = device.shared(meshPool).acquire(rest);
  const words = device.shared(deformations).acquire(deformation);
  const values = device.shared(poses).acquire(pose);
  mesh.resources.push(posed, {
    bytes: values.records.bytes,
    dispose() {
      device.shared(meshPool).release(rest);
      device.shared(deformations).release(deformation);
      device.shared(poses).release(pose);
    },
  });
  gl.bindVertexArray(mesh.vertexArray);
  setAttribute(gl, 1, posed, 3, gl.FLOAT, VERTEX_BYTES);
  setAttribute(gl, 2, posed, 3, gl.FLOAT, VERTEX_BYTES, 12);
  if (rest.tangents) setAttribute(gl, 4, posed, 4, gl.FLOAT, VERTEX_BYTES, 24);

  let revision = -1;
  mesh.pose = () => {
    if (revision === pose.revision) return;
    revision = pose.revision;
    values.update();
    device.program(RECIPE).use({ deformation: words.buffer, pose: values.records.buffer });
    gl.bindVertexArray(atRest.vertexArray);
    // A buffer may not be bound for anything else while it is written, nor may an input be on that has no buffer.
    gl.bindBuffer(gl.ARRAY_BUFFER, null);
    gl.disableVertexAttribArray(0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, posed.handle);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, count);
    gl.endTransformFeedback();
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    gl.enableVertexAttribArray(0);
  };
}
