// Adds to each hit the light of the probes around it, which is every bounce after the first.
#import "../../passes/gbuffer/octahedral.wgsl"
#import "../random.wgsl"
#import "../../../probes/harmonics.wgsl"
#import "./lookup.wgsl"
#import "../../device/workgroup.ts" as workgroup

@group(2) @binding(5) var<storage> probes: array<Probe>;
@group(2) @binding(6) var<storage> turns: Turns;
@group(2) @binding(7) var<storage, read_write> rays: array<Ray>;

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
  let ray = &rays[id.x];
  if (id.x >= turns.rayCount || (*ray).albedo == 0u) {
    return;
  }
  let flags = (*ray).flags;
  let normal = unpackOctahedral(flags).xyz;
  let random = randoms(vec3u(id.x, gi.frame, 6u)).x;
  let slot = drawProbe((flags >> RAY_CASCADE_BIT) & 7u, (*ray).place, normal, random, (flags & RAY_ASKS) != 0u, false);
  if (slot != NO_SLOT) {
    (*ray).light += unpackAlbedo((*ray).albedo) * probes[slot].lead * lobeLight(probes[slot].harmonics, cosineLobe(normal));
    (*ray).surprise = probes[slot].surprise;
    (*ray).albedo = 0u;
  }
}
