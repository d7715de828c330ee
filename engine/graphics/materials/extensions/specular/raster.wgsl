#extend "../../../raster/maps/extended.wgsl"
#import "./bsdf.wgsl"
