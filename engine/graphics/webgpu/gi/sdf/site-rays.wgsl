#import "./bounces.wgsl"
#import "../gather/rays.wgsl"
