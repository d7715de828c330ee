/** A CDF is stored as integers, in which this stands for a probability of 1. */
export const CERTAIN = 2 ** 31;

/** The probability of falling before each weight, and then before the end. Weights that are all zero count as equal. */
export function cdfOf(weights: ArrayLike<number>): Uint32Array<ArrayBuffer> {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i];
  const cdf = new Uint32Array(weights.length + 1);
  for (let i = 0, sum = 0; i < weights.length; i++) {
    sum += weights[i];
    cdf[i + 1] = Math.round(CERTAIN * (total > 0 ? sum / total : (i + 1) / weights.length));
  }
  return cdf;
}
