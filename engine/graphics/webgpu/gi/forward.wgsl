// The forward pass, with bounced light in place of the open sky's.
#import "../../raster/shading/shading.wgsl"
#import "../../raster/lights/lamp-lighting.wgsl"
#import "./probes/surroundings.wgsl"
#import "./gather/read.wgsl"
#import "./constants.ts" as constants

// What is seen through is not in the G-buffer, so it asks for its probes here.
override ASKS = BLENDS;

// Whether any metal is smooth enough to show the probes' radiance.
override METALS = true;

// Between these a reflection goes from the probes' radiance to the diffuse light.
const GLOSSY_ROUGHNESS = vec2f(0.3, constants::ROUGHEST_GLOSS);
// What reflects more than this head on shows its bumps mostly by its reflection, so each of its pixels reads the probes.
const SHINY = 0.15;

// The radiance in a surface's lobe, times the share of that which is known from traced rays; and that share.
// reflections/read.wgsl replaces this.
fn tracedReflection(surface: Surface, pixel: vec2f) -> vec4f {
  return vec4f(0.0);
}

// A cosine, clamped as softly as the light is wide.
fn softCosine(cosine: f32, scatter: f32) -> f32 {
  return cosine + sqrt(cosine * cosine + 0.5 * scatter + 0.01);
}

// What the strong emitters add. Their size widens the highlight (Karis, "Real shading in Unreal Engine 4", 2013), of
// which this share is shown.
fn emittersLight(surface: Surface, albedo: vec2f, gathered: Gathered, highlighted: f32) -> vec3f {
  let toLight = normalize(gathered.areaFlow + 1e-5 * surface.normal);
  let scatter = saturate(1.0 - dot(gathered.areaFlow, gathered.areaFlow));
  let turned = softCosine(dot(surface.normal, toLight), scatter) / softCosine(dot(gathered.normal, toLight), scatter);
  let light = gathered.areaLight * min(turned, 3.0);
  var glossy = surface;
  glossy.diffuse = vec3f(0.0);
  glossy.roughness = sqrt(min(sqrt(pow(surface.roughness, 4.0) + 0.5 * scatter), 1.0));
  let highlight = reflected(glossy, toLight) * (highlighted * PI / max(dot(surface.normal, toLight), 0.05));
  return select(vec3f(0.0), (surface.diffuse * pastGloss(surface, albedo) + highlight) * light, brightness(light) > 0.0);
}

fn ambientLight(surface: Surface, albedo: vec2f, pixel: vec2f, open: f32, emitted: vec3f) -> vec3f {
  // What is seen through has no sites, and borrows only the emitters' light from those behind it.
  let gathered = gatheredAt(surface, pixel);
  let traced = tracedReflection(surface, pixel);
  let mirrored = reflectionDirection(surface);
  let rough = select(1.0, smoothstep(GLOSSY_ROUGHNESS.x, GLOSSY_ROUGHNESS.y, surface.roughness), GLOSSY);
  let isShiny = METALS && brightness(surface.f0) > SHINY && rough < 1.0 && traced.a < 1.0;
  // With no site around, it is something thin against the sky.
  var around = Surroundings(skyDiffuse(surface.normal), vec3f(0.0), 1.0, NO_SLOT);
  if (BLENDS || METALS) {
    around = surroundingsOf(surface.position, surface.normal, surface.facet + surface.toEye, mirrored, select(UNSEEN, IN_VIEW, BLENDS || isShiny));
  }
  let known = gathered.known * f32(!BLENDS);

  // A map of occlusion has the same corners in it as the gather has found.
  let unhidden = mix(1.0, gathered.unhidden, known);
  let mapped = min(open / max(unhidden, 1e-3), 1.0);
  let found = mix(around.diffuse, gatheredToward(gathered, surface.normal), known);
  // Whatever the map says hides the light is taken to be of the same stuff, and to bounce it back and forth.
  let diffuse = min((found * mapped + emitted * (1.0 - mapped)) / max(1.0 - surface.diffuse * (1.0 - mapped), vec3f(1e-4)), found);

  var reflection = mix(around.diffuse, gatheredToward(gathered, mirrored), known);
  if (GLOSSY) {
    let glossy = mix(vec4f(around.glossy, around.sky), gathered.glossy, known * f32(!isShiny));
    // Where the probes see only sky, it is known more sharply than they hold it.
    let sharp = mix(glossy.rgb, skyReflection(mirrored, surface.roughness), smoothstep(0.5, 1.0, glossy.a));
    reflection = mix(sharp * unhidden, reflection, rough);
  }
  var light = environmentLight(surface, albedo, diffuse, (traced.rgb + reflection * (1.0 - traced.a)) * mapped);
  if (AREA_LIGHT) {
    light += emittersLight(surface, albedo, gathered, 1.0 - traced.a);
  }
  return light * gi.intensity;
}
