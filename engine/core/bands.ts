/** A value for the low, mid and high band. */
export type Bands = [number, number, number];

/** Where the bands meet, in hertz. */
export const CROSSOVER_FREQUENCIES = [350, 2800] as const;

/** In metres a second, at 20 °C. */
export const SPEED_OF_SOUND = 343;
