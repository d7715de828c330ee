// Every pass of update-passes.ts.
#import "./blend.wgsl"
#import "./bounce.wgsl"
#import "./judge.wgsl"
#import "./schedule.wgsl"
