import type { Bands } from '../../core/bands.ts';

export interface Air {
  /** In °C. */
  readonly temperature: number;
  /** Relative, in percent. */
  readonly humidity: number;
}

/** The octave that stands for each band, in hertz. */
const BAND_FREQUENCIES: Readonly<Bands> = [125, 1000, 8000];

const ZERO_CELSIUS = 273.15;
const REFERENCE_KELVIN = 293.15;
const TRIPLE_POINT_KELVIN = 273.16;

/** Decibels lost a metre by a pure tone at sea-level pressure: ISO 9613-1:1993. */
export function airAttenuation({ temperature, humidity }: Air, frequency: number): number {
  const kelvin = temperature + ZERO_CELSIUS;
  const warmth = kelvin / REFERENCE_KELVIN;
  const vapour = humidity * 10 ** (4.6151 - 6.8346 * (TRIPLE_POINT_KELVIN / kelvin) ** 1.261);
  const oxygen = 24 + (40400 * vapour * (0.02 + vapour)) / (0.391 + vapour);
  const nitrogen = warmth ** -0.5 * (9 + 280 * vapour * Math.exp(-4.17 * (warmth ** (-1 / 3) - 1)));
  const squared = frequency * frequency;
  const relaxation =
    (0.01275 * Math.exp(-2239.1 / kelvin)) / (oxygen + squared / oxygen) +
    (0.1068 * Math.exp(-3352 / kelvin)) / (nitrogen + squared / nitrogen);
  return 8.686 * squared * (1.84e-11 * Math.sqrt(warmth) + warmth ** -2.5 * relaxation);
}

/** By band, the `m` for which `exp(-m d)` of a sound's energy is left after `d` metres. No air absorbs nothing. */
export const airAbsorption = (air: Air | null): Bands =>
  BAND_FREQUENCIES.map((frequency) => (air ? (airAttenuation(air, frequency) * Math.LN10) / 10 : 0)) as Bands;
