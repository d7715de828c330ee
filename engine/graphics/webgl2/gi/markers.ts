import * as vec3 from '../../../core/vec3.ts';
import type { ProbePool } from '../../probes/cpu/probe-pool.ts';
import { LIVE } from '../../probes/cpu/probe-table.ts';
import { RecordTexture } from '../device/resources.ts';
import type { Frame } from '../effect.ts';
import code from './markers.wgsl?glsl';

/** Adds a ball for each probe that is in use to a frame. */
export function addMarkers(gl: WebGL2RenderingContext, { overlays, origin }: Frame, pool: ProbePool): void {
  const { table } = pool;
  const records = new Float32Array(8 * table.used);
  const position = vec3.clone(origin);
  let count = 0;
  for (let slot = 0; slot < table.used; slot++) {
    if (table.stateOf(slot) < LIVE || !pool.isInUse(slot)) continue;
    const spacing = table.positionOf(position, slot);
    records.set(
      [...vec3.subtract(position, position, origin), spacing, table.stateOf(slot) === LIVE ? slot : -1],
      8 * count++,
    );
  }
  if (!count) return;
  overlays.push((forward) => {
    const texture = new RecordTexture(gl, 32 * count);
    texture.write(records, 0, 8 * count);
    const state = {
      depth: gl.GEQUAL,
      writesDepth: true,
      alphaToCoverage: true,
      blend: [gl.ONE, gl.ZERO, gl.ZERO, gl.ZERO],
    } as const;
    forward
      .with({ parts: [code], bindings: { markerRecords: texture.buffer } })
      .fill({ vertex: 'placeMarker', fragment: 'shadeMarker' }, state, 6 * count);
    texture.dispose();
  });
}
