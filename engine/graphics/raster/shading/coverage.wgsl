// For a pass that draws only where a surface is: `presence`, and the alpha of `colorTexel`.
#import "../maps/maps.wgsl"
#import "./presence.wgsl"
