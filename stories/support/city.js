// A city of 1,225 palaces, as markup, which the benchmarks use too.

export const CITY = { side: 35, pitch: 26 };

/** One of `count`, the same each time for the same block. */
const pick = (count, x, z) => Math.floor(1e4 * Math.abs(Math.sin(7.31 * x + 3.17 * z * z + z))) % count;

/** Each palace's number and place, for a city of `side` blocks each way. The middle one has a dome. */
export const palacesOf = (side) =>
  Array.from({ length: side * side }, (_, i) => {
    const [x, z] = [i % side, Math.floor(i / side)].map((block) => block - (side >> 1));
    const model = x || z ? [1, 1, 2, 2, 2, 1, 3][pick(7, x, z)] : 3;
    return { model, position: [x * CITY.pitch, 0, z * CITY.pitch] };
  });

/** `folder` has the models. */
export const cityMarkup = (folder, side = CITY.side) =>
  `<meep-plane size="${(side + 2) * CITY.pitch}" position="0 -0.08 0" color="#8d867c" specular="0"></meep-plane>` +
  palacesOf(side)
    .map(
      ({ model, position }) =>
        `<meep-model src="${folder}/city-palace-${model}.glb" position="${position}"></meep-model>`,
    )
    .join('');
