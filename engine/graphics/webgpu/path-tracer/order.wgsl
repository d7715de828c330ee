#import "./slices.ts" as slices

// The picture is cut into tiles of 16 x 16, and a turn takes one pixel of each. Turns go from coarse to fine, so a
// sample that is spread over frames shows the whole picture from the first.
const TILE: u32 = slices::TILE;
const TURNS = TILE * TILE;

fn pixelOfTurn(turn: u32) -> vec2u {
  var pixel = vec2u(0u);
  for (var level = 0u; level < 4u; level++) {
    pixel |= ((vec2u(turn, turn >> 1u) >> vec2u(2u * level)) & vec2u(1u)) << vec2u(3u - level);
  }
  return pixel;
}

fn turnOfPixel(pixel: vec2u) -> u32 {
  var turn = 0u;
  for (var level = 0u; level < 4u; level++) {
    let bits = (pixel >> vec2u(3u - level)) & vec2u(1u);
    turn |= (bits.x | (bits.y << 1u)) << (2u * level);
  }
  return turn;
}
