// Copies of the apartment on a square grid. The middle one stays where the file has it.

const [ACROSS, DEEP] = [13, 12];
const MIDDLE = [6.6, 1, -5.8];
const PITCH = -55;

export const ROOF = { position: [6.6, 2.78, -5.8], size: [12.6, 0.2, 11.6] };

export const blockOf = (side) =>
  Array.from({ length: side * side }, (_, i) => [
    ((i % side) - (side >> 1)) * ACROSS,
    0,
    (Math.floor(i / side) - (side >> 1)) * DEEP,
  ]);

/** Poses above a block, from which it fills the picture. They swing a quarter of a turn about it. */
export const overview = (side) => (share) => {
  const yaw = ((share - 0.5) * Math.PI) / 2;
  const [out, up] = [Math.cos, Math.sin].map((part) => 10.5 * side * part((-PITCH * Math.PI) / 180));
  return {
    position: [MIDDLE[0] + out * Math.sin(yaw), MIDDLE[1] + up, MIDDLE[2] + out * Math.cos(yaw)],
    yaw,
    pitch: PITCH,
  };
};
