// Adds a frame's rays to a layer's history, which follows what is reflected and not the surface that reflects it.
#import "./layer.wgsl"

@group(2) @binding(7) var traced: texture_2d<u32>;
@group(2) @binding(8) var gBuffer: texture_2d<u32>;
@group(2) @binding(9) var motion: texture_2d<f32>;
@group(2) @binding(10) var lastMeans: texture_2d<u32>;
@group(2) @binding(11) var means: texture_storage_2d<rg32uint, write>;
@group(2) @binding(12) var<storage> overall: Overall;

// Whether the light of a hit is itself drawn at random, so that even a mirror is noisy.
override NOISY_HITS = false;

// The most frames of history in a frame that changes: in a mirror with noisy hits, and in a rough lobe.
const STIRRED_FRAMES = vec2f(6.0, 16.0);

struct Neighbourhood {
  // This frame's light, with its weight; and with neighbours that show the same in a mirror.
  light: vec4f,
  pooled: vec4f,
  deviation: vec3f,
  reach: f32,
  calm: f32,
}

fn neighbourhoodOf(at: vec2i, own: Gloss, isMirror: bool) -> Neighbourhood {
  let ownWords = textureLoad(traced, sharedTexel(at), 0).xy;
  let hasRay = (ownWords.y & RAY_TRACED) != 0u;
  let radius = select(1, 2, isSparse(own));
  var found = Neighbourhood(vec4f(0.0), vec4f(0.0), vec3f(0.0), 0.0, 1.0);
  for (var y = -radius; y <= radius; y++) {
    for (var x = -radius; x <= radius; x++) {
      let there = at + vec2i(x, y);
      let words = textureLoad(traced, sharedTexel(clamp(there, vec2i(0), layerSize() - 1)), 0).xy;
      if ((words.y & RAY_TRACED) == 0u) {
        continue;
      }
      let other = glossAt(there);
      let apart = length(vec2f(vec2i(x, y)));
      let likeness = glossLikeness(own, other, max(apart, 1.0));
      let light = vec4f(unpackLight(words.x), 1.0);
      let isSame = (words.y ^ ownWords.y) >> RAY_GUIDE_BIT == 0u && abs(reachOf(words.y) - reachOf(ownWords.y)) < 0.03;
      let shares = likeness * f32(isSame || !isMirror || !hasRay);
      // The reach of this ray would favour those that went far.
      let weight = likeness * (lobeOverlap(own, other, apart, 0.5, 1.0) + select(0.01 * exp(-apart * apart), 0.0, hasRay));
      found.light += light * weight;
      found.pooled += light * shares;
      found.deviation += light.rgb * light.rgb * shares;
      found.reach += reachOf(words.y) * shares;
      found.calm = min(found.calm, select(1.0, f32((words.y >> RAY_CALM_BIT) & 15u) / 15.0, shares > 0.0));
    }
  }
  let share = 1.0 / max(found.pooled.w, 1e-9);
  let mean = found.pooled.rgb * share;
  let deviation = sqrt(max(found.deviation * share - mean * mean, vec3f(0.0)));
  return Neighbourhood(vec4f(found.light.rgb / max(found.light.w, 1e-20), found.light.w), vec4f(mean, found.pooled.w), deviation, max(found.reach * share, 1.0 / REACH_STEPS), found.calm);
}

fn lastUvOf(position: vec3f) -> vec2f {
  let clip = history.lastMatrix * vec4f(position, 1.0);
  return clip.xy / max(clip.w, 1e-9) * vec2f(0.5, -0.5) + 0.5;
}

// The light, and its frames.
fn historyOf(at: vec2i, own: Gloss, around: Neighbourhood, bend: f32) -> vec4f {
  let angle = texelAngleAt(own.depth);
  let position = frame.eye + own.fromEye;
  let sight = normalize(sightThrough(own.fromEye));
  var uv = (vec2f(at) + 0.5) / vec2f(layerSize());
  var depth = own.depth;
  if (history.moved != 0u) {
    // A reflection seems to lie behind its surface, and the nearer the more that curves.
    let behind = own.depth / ((1.0 - around.reach) / around.reach + 2.0 * bend / angle + 1e-3);
    let texel = vec2i(uv * vec2f(textureDimensions(gBuffer)));
    let moved = textureLoad(motion, texel, 0).xyz;
    let isInGBuffer = !OF_GLASS && abs(bitcast<f32>(textureLoad(gBuffer, texel, 0).x) - depth) < 0.02 * depth;
    uv = lastUvOf(position + sight * behind) + select(vec2f(0.0), uv - moved.xy - lastUvOf(position), isInGBuffer);
    depth = select(dot(history.lastDepths, vec4f(position, 1.0)), depth * (1.0 + moved.z), isInGBuffer);
  }
  let size = vec2i(textureDimensions(lastMeans));
  let place = clamp(uv * vec2f(size) - 0.5, vec2f(-2.0), vec2f(size + 1));
  let tolerance = 0.03 + 8.0 * angle / max(abs(dot(own.facet, sight)), 0.05);
  var sum = vec4f(0.0);
  var total = 0.0;
  for (var tap = 0; tap < 4; tap++) {
    let corner = vec2i(floor(place + 1e-3)) + vec2i(tap & 1, tap >> 1u);
    let inside = clamp(corner, vec2i(0), size - 1);
    let words = textureLoad(lastMeans, inside, 0).xy;
    let shares = saturate(1.0 - abs(place - vec2f(corner)));
    let showsSame = history.stirred == 0u || abs(reachOf(words.y) - around.reach) < 0.03 + 8.0 * own.alpha;
    let isSame = all(corner == inside) && framesOf(words.y) > 0.0 && keysApart(words.y >> 16u, depthKey(depth)) < tolerance && showsSame;
    let weight = select(0.0, shares.x * shares.y, isSame);
    sum += vec4f(unpackLight(words.x), framesOf(words.y)) * weight;
    total += weight;
  }
  return sum / max(total, 1e-9) * vec4f(1.0, 1.0, 1.0, saturate(4.0 * total));
}

@compute @workgroup_size(8, 8)
fn accumulateReflections(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  let own = glossAt(at);
  if (!own.isTraced) {
    if (all(at < layerSize())) {
      textureStore(means, at, vec4u(0u));
    }
    return;
  }
  let bend = bendAt(at, own);
  // It passes 1 where its lobe is wider than the texel itself, whose reflection is then blurred.
  let blur = own.alpha / min(texelAngleAt(own.depth) + bend, MIRROR_ALPHA);
  let around = neighbourhoodOf(at, own, blur <= 1.0);
  let old = historyOf(at, own, around, bend);
  let isNoisy = NOISY_HITS || (textureLoad(traced, sharedTexel(at), 0).y & RAY_SCATTERED) != 0u;
  let rough = smoothstep(0.0, 2.0, blur);
  var kept = old.rgb;
  var frames = min(old.a, history.longest * f32(overall.restartAt != gi.frame));
  if (history.stirred != 0u) {
    // What this frame's rays rule out is a ghost. A wide lobe's few rays rule out little.
    let slack = (1.5 + 60.0 * own.alpha) * around.deviation + (0.03 + 4.0 * own.alpha) * max(around.pooled.rgb, old.rgb);
    kept = clamp(old.rgb, around.pooled.rgb - slack, around.pooled.rgb + slack);
    frames = min(frames, mix(STIRRED_FRAMES.x * f32(isNoisy), STIRRED_FRAMES.y, rough));
  }
  frames = min(frames, mix(rough, MOST_FRAMES, around.calm * around.calm));
  let fresh = select(around.light.rgb, around.pooled.rgb, isNoisy && blur <= 1.0);
  let adds = f32(around.light.w > 0.0);
  frames = min(frames + adds, MOST_FRAMES);
  let light = packLight(mix(kept, fresh, adds / max(frames, 1.0)), evenTriple(at, history.serial).z);
  textureStore(means, at, vec4u(light, u32(around.reach * REACH_STEPS + 0.5) | (u32(frames + 0.5) << FRAMES_BIT) | (depthKey(own.depth) << 16u), 0u, 0u));
}
