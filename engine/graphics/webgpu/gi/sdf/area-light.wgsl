#import "./bounces.wgsl"
#import "../detail/area-light.wgsl"
