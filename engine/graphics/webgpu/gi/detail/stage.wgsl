#import "./sites.wgsl"

// What each pass over the sites binds.
@group(2) @binding(0) var<uniform> detailJob: DetailJob;
@group(2) @binding(1) var stageSource: texture_2d<u32>;
@group(2) @binding(2) var stageResult: texture_storage_2d<rgba32uint, write>;
