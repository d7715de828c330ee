import type { Bands } from '../core/bands.ts';

/** Every figure is a fraction of energy. */
export interface AcousticMaterial {
  readonly name: AcousticMaterialName;
  readonly absorption: Readonly<Bands>;
  /** The energy that passes through one wall. */
  readonly transmission: Readonly<Bands>;
  readonly scattering: number;
}

/** A named material, and figures to lay over it. What is `null` or left out is inherited. */
export interface AcousticOverrides {
  readonly material?: AcousticMaterialName | null;
  readonly absorption?: Readonly<Bands> | null;
  readonly transmission?: Readonly<Bands> | null;
  readonly scattering?: number | null;
}

type Figures = readonly [absorption: Bands, transmission: Bands, scattering: number];

// docs/acoustics.md credits the sources of these figures.
// prettier-ignore
const FIGURES = {
  generic:  [[0.1, 0.2, 0.3],       [1e-2, 2.5e-3, 9e-4],     0.3],
  brick:    [[0.03, 0.04, 0.07],    [2.3e-4, 2.3e-4, 2.3e-4], 0.3],
  concrete: [[0.025, 0.033, 0.07],  [2.3e-4, 4e-6, 1e-6],     0.2],
  rock:     [[0.13, 0.2, 0.24],     [2.3e-4, 4e-6, 1e-6],     0.6],
  tile:     [[0.01, 0.017, 0.02],   [3.6e-3, 1.9e-3, 1.2e-4], 0.1],
  glass:    [[0.075, 0.033, 0.03],  [3.6e-3, 1.9e-3, 1.2e-4], 0.1],
  plaster:  [[0.125, 0.047, 0.05],  [3.1e-3, 3.1e-3, 1.6e-5], 0.2],
  wood:     [[0.15, 0.09, 0.07],    [4.9e-3, 2e-4, 2.5e-5],   0.3],
  metal:    [[0.2, 0.07, 0.06],     [4e-2, 6.3e-4, 1e-4],     0.1],
  carpet:   [[0.08, 0.55, 0.8],     [4e-4, 2.5e-5, 9e-6],     0.3],
  curtain:  [[0.085, 0.39, 0.36],   [0.8, 0.5, 0.3],          0.5],
  gravel:   [[0.6, 0.7, 0.8],       [9.6e-4, 1.4e-4, 6.4e-5], 0.7],
} satisfies Record<string, Figures>;

export type AcousticMaterialName = keyof typeof FIGURES;

export const ACOUSTIC_MATERIAL_NAMES = Object.keys(FIGURES) as AcousticMaterialName[];

/** Combines layers, nearest first. The nearest named material is the base, and hides the layers beyond it. */
export function resolveAcousticMaterial(layers: readonly (AcousticOverrides | null)[]): AcousticMaterial {
  let name: AcousticOverrides['material'];
  let absorption, transmission, scattering;
  for (const layer of layers) {
    absorption ??= layer?.absorption;
    transmission ??= layer?.transmission;
    scattering ??= layer?.scattering;
    name = layer?.material;
    if (name) break;
  }
  name ??= 'generic';
  const base = FIGURES[name];
  return {
    name,
    absorption: absorption ?? base[0],
    transmission: transmission ?? base[1],
    scattering: scattering ?? base[2],
  };
}
