#import "../fullscreen.wgsl"
#import "../frame.wgsl"
#import "./tone-curves.wgsl"

struct Composite {
  // Linear, and not premultiplied.
  color: vec4f,
  // What was stored in its place.
  standIn: vec3f,
  // From what is stored to exposed radiance.
  gain: f32,
  // How far over white a partly covered pixel may be before its light counts as covering more. A glow has none, or
  // the edges inside it would be darker than the glow on either side.
  headroom: f32,
}

@group(0) @binding(1) var<uniform> composite: Composite;
@group(0) @binding(2) var radiance: texture_2d<f32>;

fn fromSrgb(encoded: vec3f) -> vec3f {
  return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}

fn peakOf(color: vec3f) -> f32 {
  return max(max(color.r, color.g), color.b);
}

// The result is premultiplied after it is encoded, since that is how a browser blends.
@fragment
fn overBackground(in: Fullscreen) -> @location(0) vec4f {
  // The layout is taken from the shader, and must have all that tone-mapping.wgsl's has.
  _ = frame.exposure;
  let texel = textureLoad(radiance, vec2u(in.uv * vec2f(textureDimensions(radiance))), 0);
  let front = max(texel.rgb - texel.a * composite.standIn, vec3f(0.0)) * composite.gain;
  let open = saturate(texel.a);
  let covered = 1.0 - open;

  // A highlight on glass, or a glow, adds light where next to nothing is covered, so it is given coverage of its own.
  let excess = saturate((peakOf(front) - covered * (1.0 + composite.headroom * covered)) / max(open, 1e-6));
  // Tone mapping the colour of the covered part alone keeps an edge the colour of its surface.
  let surface = fromSrgb(saturate(displayed(front / max(covered + open * excess, 1e-6))));
  // Over the page that light is blended as it is encoded, and would be too dim unless its share were encoded too.
  let share = covered + open * mix(toSrgb(vec3f(excess)).x, excess, composite.color.a);

  let behind = open * composite.color.a;
  let total = clamp(share + behind, 1e-6, 1.0);
  let color = toSrgb(saturate((surface * share + composite.color.rgb * behind) / total)) * total;
  return vec4f(color, max(covered + behind, peakOf(color)));
}
