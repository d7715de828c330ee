// For the stories of materials: what a tag cannot write. Each stands round its origin.
import { Vector3 } from 'three';
import { times } from './modelling.mjs';
import { png } from './png.mjs';
import { linear, toShowpiece } from './showpiece.mjs';
import { ball, placed, tube, TURN } from './sweeps.mjs';

const RADIUS = 0.3;

const specimen = (surface, finish) => toShowpiece({ Specimen: surface }, { Only: { Specimen: finish } });

const glass = (name, volume, more) => ({
  name,
  color: '#ffffff',
  roughness: 0,
  extensions: { transmission: { transmissionFactor: 1 }, volume: { thicknessFactor: 2 * RADIUS, ...volume }, ...more },
});

/** A film that thickens downward in swirls, as a bubble's does. */
const film = () => ({
  png: png(128, (u, v) => [v + 0.12 * Math.sin(Math.PI * v) * Math.sin(2 * TURN * u + 9 * v)]),
  repeat: [1, 1],
});

/** A trefoil, which passes over itself from every side. */
function knot() {
  const points = times(240, (step) => {
    const angle = (TURN * step) / 240;
    const radius = 0.62 + 0.24 * Math.cos(3 * angle);
    return new Vector3(radius * Math.sin(2 * angle), radius * Math.cos(2 * angle), 0.34 * Math.sin(3 * angle));
  });
  return tube(points, 0.07, 20, { closed: true, up: new Vector3(0, 0, 1) });
}

export const SPECIMENS = {
  'ball-anisotropy': () =>
    specimen(placed(ball(RADIUS, 64), [0, 0, 0], [0.25, 0.35, 1]), {
      name: 'Spun steel',
      color: '#e2e0dc',
      metalness: 1,
      roughness: 0.2,
      extensions: { anisotropy: { anisotropyStrength: 0.85, anisotropyRotation: Math.PI / 2 } },
    }),
  'ball-iridescence': () =>
    specimen(ball(RADIUS, 64), {
      name: 'Oxide film',
      color: '#b8b8b8',
      metalness: 1,
      roughness: 0.22,
      extensions: {
        iridescence: {
          iridescenceFactor: 1,
          iridescenceIOR: 1.8,
          iridescenceThicknessMinimum: 150,
          iridescenceThicknessMaximum: 520,
          iridescenceThicknessTexture: film(),
        },
      },
    }),
  'ball-volume': () =>
    specimen(ball(RADIUS, 64), glass('Amber', { attenuationColor: linear('#f5b53a'), attenuationDistance: 0.6 })),
  'ball-dispersion': () => specimen(ball(RADIUS, 64), glass('Flint', {}, { dispersion: { dispersion: 2 } })),
  knot: () => specimen(knot(), { name: 'Knot', color: '#ffffff', metalness: 1, roughness: 0.26, thin: true }),
};
