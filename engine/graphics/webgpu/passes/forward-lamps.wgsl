// The forward pass of a scene with lamps, and no bounced light.
#import "../../raster/shading/sky-ambient.wgsl"
#import "../../raster/lights/lamp-lighting.wgsl"
#import "../../raster/sky/sky.wgsl"
