#import "./bounces.wgsl"
#import "../probes/rays.wgsl"
