#extend "../shading/forward.wgsl"
#import "./air.wgsl"

@group(0) @binding(10) var<uniform> fog: Fog;

fn keptThroughFog(fromEye: vec3f) -> f32 {
  return keptOverMetres(select(length(fromEye), dot(fromEye, frame.forward), frame.parallel > 0.0));
}

// Only what is wholly opaque can write the colour buffer's alpha. The rest lets the background show by fading away.
// Cut-outs fade in steps of a sample, so they do that only where no colour could stand for the background.
fn fadesAway() -> bool {
  return select(ALPHA_MODE != OPAQUE && fog.intoPage > 0.0, fog.intoBackground > 0.0, BLENDS);
}

fn throughAir(radiance: vec3f, stopped: vec3f, fromEye: vec3f) -> vec3f {
  let kept = select(keptThroughFog(fromEye), 1.0, fadesAway());
  return base_throughAir(radiance, stopped, fromEye) * kept + fogRadiance(unit(sightThrough(fromEye))) * stopped * (1.0 - kept);
}

fn backgroundAt(direction: vec3f, pixelAngle: f32) -> vec4f {
  let behind = base_backgroundAt(direction, pixelAngle);
  let kept = select(keptOverMetres(metresToSky(direction)), 1.0, frame.background.w > 0.0);
  return mix(vec4f(preExposed(fogRadiance(direction)), 0.0), behind, kept);
}

// A background's colour is exact, or see-through, only where the colour buffer's alpha says that it shows.
fn shade(in: DetailedFragment, front: bool) -> vec4f {
  let shaded = base_shade(in, front);
  let lost = (1.0 - keptThroughFog(in.fromEye)) * fog.intoBackground;
  return vec4f(shaded.rgb, mix(shaded.a, 1.0, select(0.0, lost, ALPHA_MODE == OPAQUE && !BLENDS)));
}

fn drawnShare(in: DetailedFragment, material: Material) -> f32 {
  return base_drawnShare(in, material) * select(1.0, keptThroughFog(in.fromEye), fadesAway());
}
