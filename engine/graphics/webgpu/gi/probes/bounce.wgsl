// Adds to each hit the light of the probes around it, which is every bounce after the first.
#import "./bindings.wgsl"
#import "./harmonics.wgsl"
#import "./lookup.wgsl"
#import "./random.wgsl"
#import "../../device/workgroup.ts" as workgroup

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
  let ray = &rays[id.x];
  if (id.x >= turns.rayCount || (*ray).albedo == 0u) {
    return;
  }
  let flags = (*ray).flags;
  let normal = unpack4x8snorm((*ray).normal).xyz;
  let random = randoms(vec3u(id.x, gi.frame, 6u)).x;
  let slot = drawProbe(flags >> RAY_CASCADE_BIT, (*ray).place, normal, random, (flags & RAY_ASKS) != 0u, false);
  if (slot != NO_SLOT) {
    (*ray).light += unpackAlbedo((*ray).albedo) * probes[slot].lead * lobeLight(probes[slot].harmonics, cosineLobe(normal));
    (*ray).surprise = probes[slot].surprise;
    (*ray).albedo = 0u;
  }
}
