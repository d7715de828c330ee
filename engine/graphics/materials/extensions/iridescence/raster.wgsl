#extend "../../../webgpu/passes/extended/extended.wgsl"
#import "./bsdf.wgsl"
