// The functions of tracer.wgsl, through bricks and cards.
#import "./hit-surface.wgsl"
#import "../tracer.wgsl"

// Thickened frames and legs would shrink a patch of sunlight, which may be what lights a whole room.
const SUNS_MAPPED = true;

// In voxels: how far a sheet is thickened, and how far a ray starts from a hit, which lies on that thickened surface.
const SHELL = 0.75;
const HIT_MARGIN = 0.2;
// A shadow ray ends this many voxels early, short of the shell of what its light is fixed to.
const SHADOW_SHORTFALL = 1.0;

fn traceBounce(origin: vec3f, direction: vec3f, random: f32) -> Bounce {
  let hit = marchBricks(origin, direction, BOUNCE_MISS);
  var bounce = Bounce();
  bounce.distance = hit.distance;
  bounce.side = BOUNCE_BACK;
  bounce.normal = hit.normal;
  bounce.margin = HIT_MARGIN * hit.voxel;
  bounce.passed = vec3f(1.0);
  bounce.startsInside = hit.inside;
  if (hit.distance < BOUNCE_MISS && !hit.inside) {
    let surface = hitSurface(hit, origin + direction * hit.distance);
    bounce.side = select(BOUNCE_FRONT, select(BOUNCE_BACK, BOUNCE_REVERSE, surface.twoSided), surface.behind);
    // Where two bodies meet, the card may be of a face that the ray is not at.
    bounce.normal = select(hit.normal, surface.normal, dot(surface.normal, direction) < 0.0 && dot(surface.normal, hit.normal) > 0.3);
    bounce.height = surface.height;
    bounce.albedo = surface.albedo;
    bounce.emission = surface.emission;
    bounce.glow = surface.glow;
    bounce.color = surface.color;
    bounce.metalness = surface.metalness;
    bounce.roughness = surface.roughness;
    bounce.dielectric = surface.dielectric;
    bounce.shading = select(hit.normal, bounce.normal, SHADED_HITS);
  }
  return bounce;
}

fn traceShadow(origin: vec3f, direction: vec3f, far: f32, fromArea: bool) -> vec3f {
  let shortfall = SHADOW_SHORTFALL * brickVoxelAt(origin + direction * min(far, 1e6));
  return vec3f(f32(!bricksBlock(origin, direction, far - shortfall, !fromArea)));
}

fn traceClearance(position: vec3f) -> f32 {
  return SHELL * brickVoxelAt(position);
}
