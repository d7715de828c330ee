#import "./mesh-sdf-layout.wgsl"

@group(1) @binding(1) var<storage, read> meshSdfWords: array<u32>;

// In cells: the least that a point can be from the surface when its nearest sample is empty.
const SDF_CLEARANCE = SDF_BAND - 0.867;

// What the samples around a point say of the surface.
struct Sightings {
  // The weighted sum of their offsets to it, and of their weights.
  offsets: vec4f,
  // The nearest of their tangent planes: its normal, and the signed distance along that.
  plane: vec4f,
  // The squared distance to the nearest of their points.
  nearest: f32,
}

fn meshSdfSample(sdf: u32, table: u32, inTable: vec3u, inBrick: vec3u) -> u32 {
  return meshSdfWords[sdf + meshSdfWords[table + sumOfPlaces(inTable)] + sumOfPlaces(inBrick)];
}

// The offset from a point, in a level's samples, to the surface. Across the nearest tangent plane it is measured from that
// plane, and along it the samples' offsets are blended. So it is exact for sheets, however close, and for their edges.
// `slack` is the squared distance that the samples' points may lie beside the nearest one.
fn offsetToSurface(sdf: u32, table: u32, last: vec3u, point: vec3f, slack: f32) -> vec3f {
  let low = vec3u(vec3i(point));
  let part = fract(point);
  let tables = array(placeInTable(low, last), placeInTable(low + 1u, last));
  let bricks = array(placeInBrick(low), placeInBrick(low + 1u));
  var seen = Sightings(vec4f(0.0, 0.0, 0.0, 1e-9), vec4f(0.0, 1.0, 0.0, 9.0), 81.0);
  for (var corner = 0u; corner < 8u; corner++) {
    let high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u);
    let word = meshSdfSample(sdf, table, select(tables[0], tables[1], high), select(bricks[0], bricks[1], high));
    let toSurface = unpackOffset(word);
    let shares = select(1.0 - part, part, high);
    let toPoint = select(-part, 1.0 - part, high) + toSurface.xyz * toSurface.w;
    let height = dot(toPoint, toSurface.xyz);
    let filled = word != 0u;
    seen.offsets += vec4f(toSurface.xyz * toSurface.w, 1.0) * select(0.0, shares.x * shares.y * shares.z, filled);
    seen.plane = select(seen.plane, vec4f(toSurface.xyz, height), filled && abs(height) < abs(seen.plane.w));
    seen.nearest = min(seen.nearest, select(81.0, max(dot(toPoint, toPoint) - slack, height * height), filled));
  }
  let blend = seen.offsets.xyz / seen.offsets.w;
  let toSurface = blend + seen.plane.xyz * (seen.plane.w - dot(blend, seen.plane.xyz));
  return toSurface * sqrt(min(1.0, seen.nearest / max(dot(toSurface, toSurface), 1e-12)));
}

// Unsigned, in metres. `point` is in the finest cells, from the low corner of the mesh's bounds, and `toCells` takes a
// step in the world there. `narrowest` is a cell's least width in metres. It is never more than `far`.
fn meshSdfDistance(sdf: u32, cells: vec3u, point: vec3f, toCells: mat3x3f, narrowest: f32, finest: u32, far: f32) -> f32 {
  let top = firstLeadingBit(2u * (cells.x | cells.y | cells.z) + 1u);
  var level = min(finest, top);
  var cell = f32(1u << level);
  var clear = 0.0;
  var table: u32;
  var last: vec3u;
  var place: vec3f;
  var found: bool;
  // A level has only a narrow band, so what is further off is read from a coarser one.
  loop {
    table = sdf + meshSdfWords[sdf + SDF_LEVELS + level];
    last = lastSdfSample(cells, level);
    place = clamp(point / cell + f32(SDF_BORDER), vec3f(0.0), vec3f(vec3i(last)) - 0.01);
    let nearest = vec3u(vec3i(place + 0.5));
    found = meshSdfSample(sdf, table, placeInTable(nearest, last), placeInBrick(nearest)) != 0u;
    clear = select(SDF_CLEARANCE * cell * narrowest, clear, found);
    if (found || level == top || clear > far) {
      break;
    }
    level++;
    cell *= 2.0;
  }
  if (found) {
    // In a hollow corner the blend is too long. Away from the surface it is better to be short at an edge.
    let toSurface = offsetToSurface(sdf, table, last, place, select(0.0, 0.4, level > finest));
    // The distance to the plane that the offset ends on, which is right under any scale.
    clear = max(clear, cell * dot(toSurface, toSurface) / max(length(toCells * toSurface), 1e-20));
  }
  return min(clear, far);
}
