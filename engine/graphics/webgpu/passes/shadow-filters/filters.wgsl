#extend "../../../raster/shading/forward.wgsl"
#import "./penumbra.wgsl"
#import "../../../raster/lights/source-size.wgsl"

// shadow-filters.ts declares SOFT_SHADOWS, TINTED_SHADOWS and STIPPLED_SHADOWS.

// From this slope to twice it, a surface goes back to the sharp filter.
const STEEP = 10.0;

// `sharp` is the shadow of the opaque casters, from a light of no size.
fn filtered(map: texture_depth_2d_array, kernel: Kernel, widest: f32, sharp: vec3f) -> vec3f {
  var bound: Bound;
  if (SOFT_SHADOWS) {
    bound = boundFor(kernel, widest);
  }
  // At a grazing angle a wide filter could not tell a caster from the surface.
  let softness = smoothstep(SHARP_RADIUS, SOFT_RADIUS, bound.reach / kernel.texel) * saturate(2.0 - length(kernel.slope) / (STEEP * kernel.unitSlope));
  var light = sharp.r;
  var opaque: vec2f;
  if (SOFT_SHADOWS && softness > 0.0) {
    opaque = penumbra(map, kernel, bound);
    light = mix(light, opaque.x, softness);
  }
  if (!TINTED_SHADOWS || light == 0.0) {
    return vec3f(light);
  }
  var tint = sharpTint(map, kernel, sharp.r == 1.0);
  if (SOFT_SHADOWS && softness > 0.0) {
    let glass = meanHeight(map, kernel, bound.reach, vec2f(0.0, 1e30), bound.height, true);
    // Within an opaque caster's outline, the light has come round its edge, and so has its tint.
    tint = softTint(map, kernel, mix(opaque.y, glass, saturate(tint.w)), tint);
  }
  return tint.rgb * (light / tint.w);
}

fn sunShadow(sun: Sun, position: vec3f, facet: vec3f, noise: f32) -> vec3f {
  let sharp = base_sunShadow(sun, position, facet, noise);
  let inSun = vec4f(position, 1.0) * sun.rows;
  let spans = max(abs(inSun.x - sun.cascadeX), abs(inSun.y - sun.cascadeY)) * sun.cascadeScale;
  if (spans.x > CASCADE_EDGE) {
    return sharp;
  }
  // A cascade around the eye serves only if it holds the whole penumbra.
  var cascade = select(0u, places.thingsCascade, spans.y < CASCADE_EDGE - CASCADE_FADE * noise);
  var reach = 0.0;
  if (SOFT_SHADOWS && sun.radius > 0.0) {
    reach = boundFor(sunKernel(sun, cascade, position, facet), 1e30).reach;
  }
  let holds = spans + reach * sun.cascadeScale < vec4f(CASCADE_EDGE - CASCADE_FADE * noise);
  cascade = select(select(select(cascade, 1u, holds.y), 2u, holds.z), 3u, holds.w);
  return filtered(sunShadows, sunKernel(sun, cascade, position, facet), reach, sharp);
}

fn lampFilter(map: texture_depth_2d_array, lamp: Lamp, offset: vec3f, facet: vec3f, sharp: vec3f) -> vec3f {
  sourceAngle = lamp.radius / max(length(offset), max(lamp.radius, 1e-6));
  if (lamp.faceCount == 0.0) {
    return sharp;
  }
  return filtered(map, lampKernel(lamp, offset, facet), select(0.0, 1e30, lamp.radius > 0.0), sharp);
}

// The tint map has the product of all the panes, so glass behind other glass takes its own share out again.
fn applyMaterial(surface: ptr<function, Surface>, material: Material) {
  base_applyMaterial(surface, material);
  if (TINTED_SHADOWS && material.transmission > 0.0) {
    let passed = material.color * material.transmission * (1.0 - material.metalness);
    ownTint = max(passed, vec3f(DARKEST_TINT));
  }
}
