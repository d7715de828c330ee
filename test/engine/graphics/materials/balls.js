// A ball of each material extension, as a glTF file, and the ways in which its pictures are compared.
import { GltfBuilder } from '../../../support/gltf.js';
import { blocks } from '../../../support/light-error.js';

const [COLUMNS, ROWS] = [48, 24];

function ballPrimitive(file, material) {
  const [POSITION, TANGENT, TEXCOORD_0, indices] = [[], [], [], []];
  for (let row = 0; row <= ROWS; row++) {
    for (let column = 0; column <= COLUMNS; column++) {
      const [turn, down] = [(column / COLUMNS - 0.5) * 2 * Math.PI, (row / ROWS) * Math.PI];
      POSITION.push(Math.sin(turn) * Math.sin(down), Math.cos(down), Math.cos(turn) * Math.sin(down));
      TANGENT.push(Math.cos(turn), 0, -Math.sin(turn), 1);
      TEXCOORD_0.push(column / COLUMNS, row / ROWS);
      const [above, below] = [row, row + 1].map((each) => each * (COLUMNS + 1) + column);
      if (row < ROWS && column < COLUMNS) indices.push(above, below, above + 1, above + 1, below, below + 1);
    }
  }
  const attributes = {
    POSITION: file.accessor('VEC3', POSITION, { min: [-1, -1, -1], max: [1, 1, 1] }),
    NORMAL: file.accessor('VEC3', POSITION),
    TANGENT: file.accessor('VEC4', TANGENT),
    TEXCOORD_0: file.accessor('VEC2', TEXCOORD_0),
  };
  return {
    attributes,
    indices: file.accessor('SCALAR', Uint16Array.from(indices)),
    material: file.add('materials', material),
  };
}

/** A glTF material. Each key of `extensions` follows `KHR_materials_`. */
export const material = (color, metallicFactor, roughnessFactor, extensions = {}) => ({
  pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor, roughnessFactor },
  extensions: Object.fromEntries(Object.entries(extensions).map(([name, values]) => [`KHR_materials_${name}`, values])),
});

/** A file of one ball with a radius of 1. */
export function ballFile(described) {
  const file = new GltfBuilder();
  const made = typeof described === 'function' ? described(file) : described;
  file.use(...Object.keys(made.extensions));
  file.place({ mesh: file.mesh(ballPrimitive(file, made)) });
  return file;
}

const WHITE = [1, 1, 1];
const GLASS = { transmission: { transmissionFactor: 1 } };

export const BALLS = {
  plain: material([0.7, 0.3, 0.2], 0, 0.5),
  clearcoat: material([0.6, 0.05, 0.05], 0, 0.6, { clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.2 } }),
  'clearcoat on metal': material([0.1, 0.2, 0.7], 1, 0.45, {
    clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.15 },
  }),
  sheen: material([0.02, 0.02, 0.2], 0, 0.8, { sheen: { sheenColorFactor: [0.4, 0.5, 1], sheenRoughnessFactor: 0.5 } }),
  'narrow sheen': material([0.3, 0.1, 0.1], 0, 0.8, { sheen: { sheenColorFactor: WHITE, sheenRoughnessFactor: 0.25 } }),
  specular: material([0.05, 0.05, 0.05], 0, 0.35, {
    specular: { specularFactor: 0.8, specularColorFactor: [6, 2, 0.5] },
  }),
  iridescence: material([0.03, 0.03, 0.03], 0, 0.4, {
    iridescence: { iridescenceFactor: 1, iridescenceIor: 1.8, iridescenceThicknessMaximum: 450 },
  }),
  'iridescence on metal': material([0.5, 0.5, 0.5], 1, 0.4, { iridescence: { iridescenceFactor: 1 } }),
  anisotropy: material([0.9, 0.8, 0.6], 1, 0.3, { anisotropy: { anisotropyStrength: 0.7, anisotropyRotation: 0.5 } }),
  transmission: material([0.6, 0.9, 0.7], 0, 0.05, GLASS),
  'rough transmission': material([1, 0.8, 0.6], 0, 0.35, { transmission: { transmissionFactor: 0.85 } }),
  volume: material(WHITE, 0, 0.15, {
    ...GLASS,
    volume: { thicknessFactor: 2, attenuationColor: [0.9, 0.6, 0.3], attenuationDistance: 2 },
  }),
  dispersion: material(WHITE, 0, 0.15, { ...GLASS, volume: { thicknessFactor: 2 }, dispersion: { dispersion: 5 } }),
};

export const EVERY_EXTENSION = {
  ...BALLS.plain,
  extensions: Object.assign({}, ...Object.values(BALLS).map(({ extensions }) => extensions)),
};

export const FOV = 36;
export const EYE = [0, 0, 4];
export const CAMERA = `<meep-camera position="${EYE}" fov="${FOV}" controls="none"></meep-camera>`;

/** The summed absolute difference over 32 x 24 blocks, over the sum. */
export function difference(image, wanted) {
  const [got, expected] = [blocks(image), blocks(wanted)];
  const sum = (term) => expected.reduce((total, value, i) => total + term(value, i), 0);
  return sum((value, i) => Math.abs(got[i] - value)) / sum((value) => value);
}

/** A picture from `CAMERA` with all but the ball blacked out, so that the sky around it flatters no comparison. */
export function ballAlone({ width, height, data }) {
  const radius = (0.5 * height) / Math.sqrt(EYE[2] ** 2 - 1) / Math.tan((FOV * Math.PI) / 360);
  const isInside = (pixel) =>
    Math.hypot((pixel % width) + 0.5 - width / 2, Math.floor(pixel / width) + 0.5 - height / 2) < radius;
  return { width, height, data: data.map((value, i) => (isInside(i >> 2) ? value : 0)) };
}
