// The forward pass of a scene with lamps, and no bounced light.
#import "./sky-ambient.wgsl"
#import "./lamp-lighting.wgsl"
#import "./sky.wgsl"
