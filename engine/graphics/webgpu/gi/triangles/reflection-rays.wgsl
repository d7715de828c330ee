#import "./bounces.wgsl"
#import "../reflections/rays.wgsl"
