// Point and spot lights, whose records and grid lie in one texture.
#import "../../raster/lights/lamp-lighting.wgsl"
#import "../../raster/constants.ts" as constants

const GRID_START = constants::LAMP_BYTES / 16u;

@group(0) @binding(0) var lampRecords: texture_2d<u32>;

fn lampTexel(at: u32) -> vec4f {
  return bitcast<vec4f>(recordAt(lampRecords, at));
}

fn lampAt(index: u32) -> Lamp {
  let place = lampTexel(4u * index);
  let light = lampTexel(4u * index + 1u);
  let aim = lampTexel(4u * index + 2u);
  let rest = lampTexel(4u * index + 3u);
  return Lamp(place.xyz, place.w, light.xyz, light.w, aim.xyz, aim.w, rest.x, rest.y, rest.z, rest.w);
}

fn lampGridRow(index: u32) -> vec4u {
  return recordAt(lampRecords, GRID_START + 2u + index);
}

fn lampSlices(position: vec3f) -> vec3u {
  let start = recordAt(lampRecords, GRID_START);
  return slicesAt((position - bitcast<vec3f>(start.xyz)) * lampTexel(GRID_START + 1u).xyz) * start.w;
}
