#extend "../../raster/lights/shadow-caster.wgsl"
#extend "./minified.wgsl"
#import "../../raster/maps/cut-out-shadow.wgsl"
