// All that a shader can ask of a TracedWorld, which it binds as group 1. Positions are relative to its `origin`.
//
//   closestHit(origin, direction, far, mask) -> Hit          rays.wgsl
//   anyHit(origin, direction, far, mask) -> bool
//   transmittance(origin, direction, far, mask) -> vec3f
//   nearestPoint(point, within, mask) -> Nearest             nearest.wgsl
//   worldTriangle(instance, index) -> WorldTriangle          scene.wgsl
//   surfaceAt(hit) -> TracedSurface                          surface.wgsl
//
// A mask is TRACE_ALL, or those TRACE_ bits of records.wgsl that a hit must have.
#import "./nearest.wgsl"
#import "./rays.wgsl"
#import "./surface.wgsl"
