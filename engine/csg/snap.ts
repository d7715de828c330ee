/** Where faces meet aslant, the corners of a ledge that growth left can be this many times the largest growth apart. */
export const STEP_REACH = 8;

/**
 * Takes back what the pieces have grown by. Along each axis, coordinates that differ by no more than that become one,
 * and round ones become round again. `positions` holds three numbers a vertex.
 */
export function snap(positions: Float64Array, growth: number): void {
  const grid = 2 ** Math.ceil(Math.log2(4 * growth));
  for (let axis = 0; axis < 3; axis++) {
    const order = Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => 3 * vertex + axis);
    order.sort((a, b) => positions[a] - positions[b]);
    let [previous, snapped] = [-Infinity, 0];
    for (const at of order) {
      if (positions[at] - previous > STEP_REACH * growth) snapped = Math.round(positions[at] / grid) * grid + 0;
      previous = positions[at];
      positions[at] = snapped;
    }
  }
}
