// Tests a box of an instance's mesh against a frustum and a depth pyramid. Depth is reversed: a greater one is nearer.
#import "./constants.ts" as constants

const BLOCK: u32 = constants::BLOCK;
// Depths that differ by less than this share may be those of one surface.
const DEPTH_MARGIN = 1.0001;
// A few roundings of a 32-bit float.
const ROUNDING = 2e-6;
// A box that is still in doubt after this many texels is drawn, so that no thread holds up the rest.
const MOST_TEXELS = 512u;

@group(0) @binding(7) var pyramid: texture_2d<f32>;

struct CullCamera {
  matrix: mat4x4f,
  // Its inverse, which gives a point from the eye.
  inverse: mat4x4f,
  eye: vec3f,
  size: vec2f,
}

struct Bounds {
  middle: vec3f,
  half: vec3f,
}

// What a box covers of a view.
struct Footprint {
  // Whether any of it may be in the frustum.
  isInside: bool,
  // Left, top, right and bottom, in pixels.
  rect: vec4f,
  nearest: f32,
}

fn footprintOf(box: Bounds, rows: mat3x4f, camera: CullCamera) -> Footprint {
  let matrix = camera.matrix;
  let middle = matrix * vec4f(vec4f(box.middle, 1.0) * rows, 1.0);
  let x = matrix * vec4f(vec4f(box.half.x, 0.0, 0.0, 0.0) * rows, 0.0);
  let y = matrix * vec4f(vec4f(0.0, box.half.y, 0.0, 0.0) * rows, 0.0);
  let z = matrix * vec4f(vec4f(0.0, 0.0, box.half.z, 0.0) * rows, 0.0);
  // The frustum is a pixel wider on each side, for rounding and for the width of lines.
  let wider = vec3f(1.0 + 2.0 / camera.size, 1.0);
  let high = middle.w * wider - middle.xyz + abs(x.w * wider - x.xyz) + abs(y.w * wider - y.xyz) + abs(z.w * wider - z.xyz);
  let side = vec3f(wider.xy, 0.0);
  let low = middle.w * side + middle.xyz + abs(x.w * side + x.xyz) + abs(y.w * side + y.xyz) + abs(z.w * side + z.xyz);
  let isAhead = middle.w - middle.z > abs(x.w - x.z) + abs(y.w - y.z) + abs(z.w - z.z);

  // Each holds one coordinate of the four corners of a face.
  let signs = mat3x4f(vec4f(1.0), vec4f(-1.0, 1.0, -1.0, 1.0), vec4f(-1.0, -1.0, 1.0, 1.0));
  let front = signs * transpose(mat3x4f(middle + z, x, y));
  let back = signs * transpose(mat3x4f(middle - z, x, y));
  let xs = mat2x4f(front[0] / front[3], back[0] / back[3]);
  let ys = mat2x4f(front[1] / front[3], back[1] / back[3]);
  let edges = vec4f(-greatest(xs * -1.0), -greatest(ys), greatest(xs), greatest(ys * -1.0));
  let nearest = greatest(mat2x4f(front[2] / front[3], back[2] / back[3]));
  // What reaches past the near plane may be anywhere.
  let rect = select(vec4f(0.0, 0.0, 1.0, 1.0), edges * 0.5 + 0.5, isAhead) * camera.size.xyxy;
  return Footprint(all(min(low, high) >= vec3f(0.0)), rect, select(1.0, nearest, isAhead));
}

fn greatest(values: mat2x4f) -> f32 {
  let four = max(values[0], values[1]);
  return max(max(four.x, four.y), max(four.z, four.w));
}

// Two parallel faces of a box, as planes in the space of the picture, each with its inside positive. A plane is scaled
// so that its `z` is 1 or -1.
fn slabOf(middle: vec3f, axis: vec3f, half: f32, across: vec3f, margin: f32, camera: CullCamera) -> mat2x4f {
  let normal = across * inverseSqrt(max(dot(across, across), 1e-37));
  let reach = abs(dot(normal, axis)) * half + margin;
  let offset = dot(normal, middle - camera.eye);
  let low = vec4f(normal, reach - offset) * camera.inverse;
  let high = vec4f(-normal, reach + offset) * camera.inverse;
  return mat2x4f(low / max(abs(low.z), 1e-15), high / max(abs(high.z), 1e-15));
}

// Narrows a range of depths to where some line of sight through a rectangle is inside a plane.
fn clipDepths(depths: vec2f, plane: vec4f, middle: vec2f, half: vec2f) -> vec2f {
  let inside = dot(plane.xy, middle) + dot(abs(plane.xy), half) + plane.w;
  return select(vec2f(depths.x, min(depths.y, inside)), vec2f(max(depths.x, -inside), depths.y), plane.z > 0.0);
}

// It walks down the pyramid wherever the box may lie in front of it. Each texel is tested against the box's own faces,
// and not only its nearest corner, since otherwise the far side of a wall would never be found hidden by the near one.
fn isHidden(box: Bounds, rows: mat3x4f, camera: CullCamera, footprint: Footprint) -> bool {
  let axes = transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
  let middle = vec4f(box.middle, 1.0) * rows;
  let margin = ROUNDING * (length(camera.eye) + length(middle) + length(mat3x3f(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (abs(box.middle) + box.half)));
  let x = slabOf(middle, axes[0], box.half.x, cross(axes[1], axes[2]), margin, camera);
  let y = slabOf(middle, axes[1], box.half.y, cross(axes[2], axes[0]), margin, camera);
  let z = slabOf(middle, axes[2], box.half.z, cross(axes[0], axes[1]), margin, camera);

  // Both the box and each texel are widened by a pixel, since the rasteriser rounds its corners.
  let blocks = vec4u(clamp(footprint.rect + vec4f(-1.0, -1.0, 1.0, 1.0), vec4f(0.0), camera.size.xyxy - 1.0)) / BLOCK;
  let top = min(32u - countLeadingZeros(max(blocks.z - blocks.x, blocks.w - blocks.y)), textureNumLevels(pyramid) - 1u);
  let toPicture = vec2f(2.0, -2.0) / camera.size;
  var level = top;
  var texel = blocks.xy >> vec2u(top);
  for (var read = 0u; read < MOST_TEXELS; read++) {
    let side = f32(BLOCK << level);
    let place = (vec2f(texel) + 0.5) * side * toPicture + vec2f(-1.0, 1.0);
    let half = (0.5 * side + 1.0) * abs(toPicture);
    var depths = vec2f(textureLoad(pyramid, texel, level).x / DEPTH_MARGIN, footprint.nearest);
    depths = clipDepths(clipDepths(depths, x[0], place, half), x[1], place, half);
    depths = clipDepths(clipDepths(depths, y[0], place, half), y[1], place, half);
    depths = clipDepths(clipDepths(depths, z[0], place, half), z[1], place, half);
    if (!(depths.x > depths.y)) {
      if (level == 0u) {
        return false;
      }
      level--;
      texel = max(2u * texel, blocks.xy >> vec2u(level));
      continue;
    }
    // On to the next of its parent's texels that the box reaches, or else to the next parent.
    loop {
      let isTop = level == top;
      let first = select(max(texel.x & ~1u, blocks.x >> level), blocks.x >> level, isTop);
      let last = select(min(texel | vec2u(1u), blocks.zw >> vec2u(level)), blocks.zw >> vec2u(level), isTop);
      if (any(texel < last)) {
        texel = select(vec2u(first, texel.y + 1u), texel + vec2u(1u, 0u), texel.x < last.x);
        break;
      }
      if (isTop) {
        return true;
      }
      level++;
      texel /= 2u;
    }
  }
  return false;
}
