// A picture of the room from one point, taken to lie on the room's box (Lagarde and Zanuttini, "Local image-based
// lighting with parallax-corrected cubemaps", 2012).
#import "./room-mapping.wgsl"
#import "./constants.ts" as constants

const ROUGHEST_CAPTURED: f32 = constants::ROUGHEST_CAPTURED;
const LAST_LEVEL = f32(constants::REFLECTION_LEVELS - 1);

struct Room {
  point: vec3f,
  // What the picture is multiplied by, or 0 while there is none.
  scale: f32,
  low: vec3f,
  // How far outside the box a surface has lost all of the picture.
  margin: f32,
  high: vec3f,
}

@group(0) @binding(0) var<uniform> room: Room;

fn roomReflection(surface: Surface, mirrored: vec3f, blurred: vec3f) -> vec3f {
  let inside = clamp(surface.position, room.low, room.high);
  let share = saturate(2.0 - 2.0 * distance(inside, surface.position) / room.margin) * (1.0 - smoothstep(0.4, ROUGHEST_CAPTURED, surface.roughness));
  if (share * room.scale <= 0.0) {
    return blurred;
  }
  let reaches = abs(select(room.low, room.high, mirrored > vec3f(0.0)) - inside) / max(abs(mirrored), vec3f(1e-6));
  let reach = min(min(reaches.x, reaches.y), reaches.z);
  let way = inside + mirrored * reach - room.point;
  let uv = roomUv(normalize(way));
  // How many times larger the wall looks from the picture's point than from here.
  let zoom = reach / length(way);
  let spread = 1.3 * surface.roughness * surface.roughness * clamp(zoom, 0.5, 2.0);
  let sharp = roomAt(uv, log2(max(spread * REFLECTION_HEIGHT / PI, 1.0)));
  // The probes know what stands between a surface and the walls, and of a light that has gone out since.
  let unhidden = saturate(2.0 * clamp(zoom * zoom, 1.0, 16.0) * dot(blurred, vec3f(1.0)) / max(room.scale * dot(roomAt(uv, LAST_LEVEL), vec3f(1.0)), 1e-20));
  return mix(blurred, sharp * (room.scale * unhidden), share);
}
