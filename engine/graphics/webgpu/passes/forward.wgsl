// The forward pass of a scene with no lamps and no bounced light.
#import "./no-lamps.wgsl"
#import "./sky.wgsl"
