// Glass and blended surfaces. Each first multiplies the picture by what it lets past, and then adds its own light.
#extend "../shading/forward.wgsl"
#import "./backdrop.wgsl"

// Whether the batch is of glass that shows the backdrop, and not what lies straight behind it.
override REFRACTS = false;

const HEADROOM = 1500.0;

// The backdrop as that glass shows it, before its tint. The transmission extension replaces this.
fn refractedLight(surface: Surface, material: Material) -> vec4f {
  return vec4f(0.0);
}

// A see-through fragment.
struct Veil {
  material: Material,
  surface: Surface,
  present: f32,
  // What gets through the part that is there.
  tint: vec3f,
}

fn veilOf(in: DetailedFragment, front: bool) -> Veil {
  var veil: Veil;
  veil.material = fragmentMaterial(in);
  veil.present = drawnShare(in, veil.material);
  veil.surface = surfaceOf(in, select(-1.0, 1.0, front), veil.material);
  if (GLASS && !UNLIT) {
    veil.tint = saturate(transmitted(veil.surface, veil.material, albedoOf(veil.surface)));
  }
  return veil;
}

fn least(color: vec3f) -> f32 {
  return min(min(color.r, color.g), color.b);
}

// What multiplies the picture. The background's share takes the least channel, so that a tint stays in the rest.
fn veilPasses(veil: Veil, refracts: bool) -> vec4f {
  let passed = 1.0 - veil.present + select(veil.tint * veil.present, vec3f(0.0), refracts);
  return vec4f(passed, least(passed));
}

// What is added to the picture.
fn veilAdds(in: DetailedFragment, veil: Veil, refracts: bool) -> vec4f {
  var added = vec4f(shownLight(in, veil.surface, veil.material), 0.0);
  if (REFRACTS) {
    added += refractedLight(veil.surface, veil.material) * vec4f(veil.tint, least(veil.tint)) * f32(refracts);
  }
  // It adds little more than it has made room for, so that no sum overflows a half float.
  let room = BRIGHTEST * (1.0 - veilPasses(veil, refracts)) + HEADROOM;
  return min(added * veil.present, room);
}
