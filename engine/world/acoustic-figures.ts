// What each acoustic material does to sound. A page without acoustics needs only their names.
import type { Bands } from '../core/bands.ts';
import {
  acousticNameOf,
  type AcousticMaterial,
  type AcousticMaterialName,
  type AcousticOverrides,
} from './acoustic-material.ts';
import type { Body } from './body.ts';

type Figures = readonly [absorption: Bands, transmission: Bands, scattering: number];

// docs/acoustics.md credits the sources of these figures.
// prettier-ignore
const FIGURES: Record<AcousticMaterialName, Figures> = {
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
};

/** Combines layers, nearest first. The nearest named material is the base, and hides the layers beyond it. */
export function resolveAcousticMaterial(layers: readonly (AcousticOverrides | null)[]): AcousticMaterial {
  let absorption, transmission, scattering;
  for (const layer of layers) {
    absorption ??= layer?.absorption;
    transmission ??= layer?.transmission;
    scattering ??= layer?.scattering;
    if (layer?.material) break;
  }
  const name = acousticNameOf(layers);
  const base = FIGURES[name];
  return {
    name,
    absorption: absorption ?? base[0],
    transmission: transmission ?? base[1],
    scattering: scattering ?? base[2],
  };
}

/** It allocates only the first time after a change, so it may be called for every hit of every ray. */
export const acousticMaterialOf = (body: Body, part: number): AcousticMaterial =>
  ((body.resolvedAcoustics ??= [])[part] ??= resolveAcousticMaterial(body.acousticLayersOf(part)));
