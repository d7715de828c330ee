import { CulledList } from '../../raster/scene/culled-list.ts';
import type { Device, State } from '../device/device.ts';
import type { Program } from '../device/program.ts';
import { GlBuffer, type Bindings, type Memory } from '../device/resources.ts';
import type { Batch, Draw, GlResources, GlScene } from './types.ts';

/** One of the ways in which a batch is drawn. */
export interface Step extends State {
  readonly program: Program;
  /** Whether it reads the extensions of the batch's material. */
  readonly isExtended?: boolean;
}

/** Issues the draws that it has culled. */
export class DrawList extends CulledList<GlResources> {
  constructor(
    private readonly device: Device,
    memory: Memory,
    private readonly scene: GlScene,
  ) {
    const { gl } = device;
    const buffer = memory.own(new GlBuffer(gl, gl.ARRAY_BUFFER));
    // It is made anew for each list, so that the GPU need not have finished with the last.
    const reserve = (bytes: number): boolean => Boolean(buffer.fill(Math.max(bytes, buffer.bytes, 4096)));
    super(
      {
        buffer,
        reserve,
        write: (slots, from, to) => gl.bufferSubData(buffer.target, 4 * from, slots.subarray(from, to)),
      },
      scene,
    );
  }

  /** Draws each batch once for each of its steps. */
  draw(draws: readonly Draw[], stepsOf: (batch: Batch) => readonly Step[], bindings: Bindings): void {
    const { device } = this;
    const { gl } = device;
    const instanceRecords = this.scene.instances.buffer;
    // Most batches share their style with others.
    const known = new Map<string, readonly Step[]>();
    let lastStep, lastMaps;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.gpu.buffer.handle);
    for (const { batch, first, count, issue } of draws) {
      const { buffers, style } = batch;
      const key = batch.styleKey + batch.maps.key + batch.extended?.key;
      const steps = known.get(key) ?? stepsOf(batch);
      known.set(key, steps);
      gl.bindVertexArray(buffers.vertexArray);
      gl.vertexAttribIPointer(0, 1, gl.UNSIGNED_INT, 0, 4 * first);
      for (const step of steps) {
        const maps = (step.isExtended && batch.extended) || batch.maps;
        if (step !== lastStep) {
          device.setState(step);
          // The picture is upside down, which turns its triangles round.
          gl.frontFace(style.mirrored ? gl.CCW : gl.CW);
          step.program.use(bindings, maps.bindings, { instanceRecords });
        } else if (maps !== lastMaps && maps.bindings) step.program.bind(maps.bindings);
        [lastStep, lastMaps] = [step, maps];
        const mode = style.mode === 'triangles' ? gl.TRIANGLES : style.mode === 'lines' ? gl.LINES : gl.POINTS;
        const type = buffers.indexFormat === 'uint16' ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
        if (issue) issue(gl);
        else gl.drawElementsInstanced(mode, buffers.indexCount, type, 0, count);
      }
    }
  }
}
