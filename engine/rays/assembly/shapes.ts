// Closed forms, in 64 bits. Every shape is convex, so a ray is inside it over one span.
import { INSTANCE_SIZE, KIND_CAPSULE, KIND_PLANE } from './layout';
import { query, report } from './query';

/** In place of an axis, for the face at either end of the span. */
const CURVED = 3;

let enter: f64 = 0;
let leave: f64 = 0;
let enterFace = 0;
let leaveFace = 0;

function reset(): void {
  enter = -Infinity;
  leave = Infinity;
}

function narrow(from: f64, to: f64, face: i32): void {
  if (from > enter) {
    enter = from;
    enterFace = face;
  }
  if (to < leave) {
    leave = to;
    leaveFace = face;
  }
}

function clipToSlab(origin: f64, direction: f64, half: f64, axis: i32): void {
  if (direction != 0) {
    const reach = copysign(half, direction);
    narrow((-reach - origin) / direction, (reach - origin) / direction, axis);
  } else if (origin < -half || origin >= half) {
    // A ray along the joint of two boxes belongs to one of them.
    enter = Infinity;
  }
}

/**
 * To a sphere, or with `y` and `dy` zero to an endless cylinder. Measuring from the closest approach keeps small,
 * distant shapes exact: Haines et al., "Precision improvements for ray/sphere intersection", 2019.
 */
function clipToRound(y: f64, dy: f64, radius: f64): void {
  const speed = query.dx * query.dx + dy * dy + query.dz * query.dz;
  const closest = speed > 0 ? -(query.x * query.dx + y * dy + query.z * query.dz) / speed : 0;
  const cx = query.x + closest * query.dx;
  const cy = y + closest * dy;
  const cz = query.z + closest * query.dz;
  const depth = radius * radius - cx * cx - cy * cy - cz * cz;
  if (depth > 0) narrow(closest - sqrt(depth / speed), closest + sqrt(depth / speed), CURVED);
  else enter = Infinity;
}

export function intersectShape(kind: i32): void {
  const radius = load<f64>(query.instance, INSTANCE_SIZE);
  const half = load<f64>(query.instance, INSTANCE_SIZE + 8);
  reset();
  clipToSlab(query.y, query.dy, half, 1);
  if (kind <= KIND_PLANE) {
    clipToSlab(query.x, query.dx, radius, 0);
    clipToSlab(query.z, query.dz, load<f64>(query.instance, INSTANCE_SIZE + 16), 2);
  } else clipToRound(0, 0, radius);

  if (kind == KIND_CAPSULE) {
    let from = enter < leave ? enter : Infinity;
    let to = enter < leave ? leave : -Infinity;
    for (let side = -1; side <= 1; side += 2) {
      reset();
      clipToRound(query.y + side * half, query.dy, radius);
      if (enter < leave) {
        from = min(from, enter);
        to = max(to, leave);
      }
    }
    enter = from;
    leave = to;
    enterFace = leaveFace = CURVED;
  }
  if (enter > leave || enter == Infinity) return;
  if (kind == KIND_PLANE) return report(enter, 0, 1, 0, 0);

  for (let side: f64 = -1; side <= 1; side += 2) {
    const t = side < 0 ? enter : leave;
    const face = side < 0 ? enterFace : leaveFace;
    if (face == CURVED) {
      const y = query.y + t * query.dy;
      const overCap = kind == KIND_CAPSULE ? y - min(max(y, -half), half) : 0;
      report(t, query.x + t * query.dx, overCap, query.z + t * query.dz, 0);
    } else {
      report(t, face == 0 ? side * query.dx : 0, face == 1 ? side * query.dy : 0, face == 2 ? side * query.dz : 0, 0);
    }
  }
}
