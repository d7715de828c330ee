// The forward pass of a scene with no lamps and no bounced light.
#import "../lights/no-lamps.wgsl"
#import "../sky/sky.wgsl"
