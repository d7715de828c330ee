#import "../../../raster/maps/extension-wgsl.ts#dispersion"

// How far the index for red lies under that for green, and that for blue over it. The Abbe number is the index less 1,
// over the whole difference.
fn dispersionSpread(ior: f32) -> f32 {
  return 0.5 * (ior - 1.0) * dispersionValues().dispersion / 20.0;
}
