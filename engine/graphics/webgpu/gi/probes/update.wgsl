// Every pass of update-passes.ts.
#import "./blend.wgsl"
#import "./judge.wgsl"
#import "./publish.wgsl"
#import "./schedule.wgsl"
