// Counts the solids that each sample is in, a column at a time, and leaves the count in the sample's second word.
#import "./lattice.wgsl"
#import "./crossings.wgsl"

// Where the scene begins and ends along Z, less the first sample's place.
@group(0) @binding(4) var<uniform> span: vec2f;

var<private> column: vec2u;
var<private> balance: i32;

fn crossed(along: f32, change: i32) {
  let layer = max(floor(along / build.spacing) + 1.0, 0.0);
  balance += change;
  if (layer < f32(build.counts.z)) {
    samples[indexOf(vec3u(column, u32(layer)))].y += u32(change);
  }
}

@compute @workgroup_size(8, 8)
fn countWindings(@builtin(global_invocation_id) id: vec3u) {
  column = id.xy;
  if (any(column >= build.counts.xy)) {
    return;
  }
  // A line leaves as many solids as it enters, unless it met an edge exactly or slipped through a seam.
  for (var attempt = 0.0; attempt < 5.0; attempt += 1.0) {
    balance = 0;
    for (var z = 0u; z < build.counts.z; z++) {
      samples[indexOf(vec3u(column, z))].y = 0u;
    }
    if (attempt == 4.0) {
      return;
    }
    let aside = vec2f(0.000131, 0.000077) * attempt * attempt * attempt;
    walkCrossings(build.origin + vec3f(vec2f(column) + aside, 0.0) * build.spacing, vec3f(0.0, 0.0, 1.0), span.x, span.y);
    if (balance == 0) {
      break;
    }
  }
  var winding = 0u;
  for (var z = 0u; z < build.counts.z; z++) {
    let at = indexOf(vec3u(column, z));
    winding += samples[at].y;
    samples[at].y = winding;
  }
}
