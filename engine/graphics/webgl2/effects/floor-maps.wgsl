// The steps from the casters to the floor's occlusion map.
#import "../../raster/ground-shadow/heights.wgsl"
#import "../../raster/ground-shadow/occlusion.wgsl"
#import "../../raster/ground-shadow/smooth.wgsl"
