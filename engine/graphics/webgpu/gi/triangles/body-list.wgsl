// Up to 128 bodies, and tables that narrow them to the few which a ray may meet. A set of them is a bit each.
#import "./list-tables.ts" as tables

struct BodyList {
  // The tables cover the cube from -1 to 1 of (position - middle) * scale, and their outer cells all beyond it.
  middle: vec3f,
  scale: vec3f,
  shadows: vec4u,
  gi: vec4u,
  // The bodies that are intersected by formula. Each of the others has its BLAS traversed.
  shapes: vec4u,
}

// The first rows are a column for each body: three of its map, and one of its form.
const LIST_WIDTH: f32 = tables::LIST_WIDTH;
const LIST_SLOPES: f32 = tables::SLOPES;
const LIST_FORM_ROW: i32 = tables::FORM_ROW;
const LIST_SLAB_ROWS: i32 = tables::SLAB_ROWS;
const LIST_LINE_ROWS: f32 = tables::LINE_ROWS;

@group(1) @binding(6) var<uniform> bodyList: BodyList;
@group(1) @binding(7) var listTables: texture_2d<u32>;

fn listTexel(column: i32, row: i32) -> vec4u {
  return textureLoad(listTables, vec2i(column, row), 0);
}

fn listCells(place: vec3f, count: f32) -> vec3f {
  return clamp(place * (count / 2.0) + count / 2.0, vec3f(0.0), vec3f(count - 0.5));
}

fn listedInAll(columns: vec3i, rows: vec3i) -> vec4u {
  return listTexel(columns.x, rows.x) & listTexel(columns.y, rows.y) & listTexel(columns.z, rows.z);
}

// Those that are not wholly behind a point on any axis, for one who looks up the axes where `rising`.
fn listedAhead(point: vec3f, rising: vec3<bool>) -> vec4u {
  let columns = vec3i(listCells((point - bodyList.middle) * bodyList.scale, LIST_WIDTH));
  return listedInAll(columns, LIST_SLAB_ROWS + select(vec3i(1, 3, 5), vec3i(0, 2, 4), rising));
}

// A line meets a box if it does so as seen along each axis, and seen so, a line is two numbers: its slope and offset.
fn listedAlong(origin: vec3f, direction: vec3f) -> vec4u {
  let start = (origin - bodyList.middle) * bodyList.scale;
  let heading = direction * bodyList.scale;
  let slope = select(heading, -heading, heading.yzx < vec3f(0.0)) / (abs(heading) + abs(heading.yzx) + 1e-30);
  let offset = start * (1.0 - abs(slope)) - start.yzx * slope;
  let rows = listCells(slope, LIST_SLOPES) + (LIST_LINE_ROWS + vec3f(0.0, 1.0, 2.0) * LIST_SLOPES);
  return listedInAll(vec3i(listCells(offset, LIST_WIDTH)), vec3i(rows)) & listedAhead(origin, direction > vec3f(0.0));
}

// The place of a word's lowest bit, from the exponent that it has as a float.
fn lowestListed(word: u32) -> i32 {
  return ((bitcast<i32>(f32(bitcast<i32>(word & (0u - word)))) >> 23u) & 255) - 127;
}
