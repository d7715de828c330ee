#extend "../../../webgpu/path-tracer/extended.wgsl"
#import "./bsdf.wgsl"
