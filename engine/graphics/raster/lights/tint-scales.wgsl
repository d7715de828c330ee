// A tint's alpha is how far the glass nearest the light stands before the opaque caster, times this. A half float could
// not hold its depth, but holds that difference to a thousandth.
const GLASS_DEPTH_SCALE = 16384.0;
// No tint is darker, so that glass can divide its own out again.
const DARKEST_TINT = 1.0 / 512.0;
