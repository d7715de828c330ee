// The direct light of point and spot lights, with their shadow maps.
#import "../shading/brdf.wgsl"
#import "./lamp.wgsl"
#import "./lamp-axes.wgsl"
#import "./shadows.wgsl"
#import "../constants.ts" as constants

@group(0) @binding(3) var lampShadows: texture_depth_2d_array;

const SHADOW_NEAR = constants::SHADOW_NEAR;

// `offset` is from the lamp to the surface.
fn lampShadow(lamp: Lamp, offset: vec3f, distance: f32, facet: vec3f) -> vec3f {
  let axes = lampAxes(lamp.forward);
  let cosine = -dot(facet, offset) / distance;
  var normal = facet * axes;
  var local = offset * axes;
  var face = 0.0;
  if (lamp.faceCount > 1.0) {
    let size = abs(local);
    if (size.x > max(size.y, size.z)) {
      local = local.yzx;
      normal = normal.yzx;
      face = 2.0;
    } else if (size.y > size.z) {
      local = local.zxy;
      normal = normal.zxy;
      face = 4.0;
    }
    face += step(local.z, 0.0);
  }
  local += normal * (clearance(normal.xy, cosine) * 2.0 * lamp.faceTangent * abs(local.z) / frame.lampAtlas.tileSize);
  let ahead = max(abs(local.z), SHADOW_NEAR);
  let inverseRange = sqrt(lamp.inverseRangeSquared);
  let depthScale = SHADOW_NEAR / (1.0 - SHADOW_NEAR * inverseRange);
  let edge = vec2f(1.0 - 2.0 * constants::FILTER_REACH / frame.lampAtlas.tileSize);
  let point = vec3f(clamp(local.xy / (ahead * lamp.faceTangent), -edge, edge), depthScale * (1.0 / ahead - inverseRange));
  let slope = -normal.xy * (depthScale * lamp.faceTangent / (max(cosine, GRAZING) * distance));
  return filteredShadow(lampShadows, frame.lampAtlas, lamp.firstTile + face, point, slope);
}

fn oneLamp(surface: Surface, lamp: Lamp) -> vec3f {
  let arrival = lampArrival(lamp, surface.position);
  let toLight = arrival.toLight;
  let arriving = lamp.intensity * arrival.share;
  if (arrival.share * dot(surface.normal, toLight) <= 0.0 || (lamp.faceCount > 0.0 && lamp.firstTile < 0.0)) {
    return vec3f(0.0);
  }
  let offset = surface.position - lamp.position;
  var shadow = vec3f(1.0);
  if (lamp.faceCount > 0.0) {
    shadow = lampShadow(lamp, offset, arrival.distance, surface.facet);
  }
  return lampFilter(lampShadows, lamp, offset, surface.facet, shadow) * reflected(surface, toLight) * arriving;
}

fn lampLight(surface: Surface, pixel: vec2f) -> vec3f {
  var total = vec3f(0.0);
  for (var near = lampsNear(surface.position); hasLamp(&near);) {
    total += oneLamp(surface, takeLamp(&near));
  }
  return total;
}
