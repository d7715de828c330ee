// What is needed of a material's extensions without their code.

/** A tag's coat is not quite a mirror, so that a light shows in it. */
export const COAT_ROUGHNESS = 0.08;

interface Absorbing {
  readonly attenuationColor?: readonly number[];
  readonly attenuationDistance?: number;
}

/** The exponent of Beer's law over a length of its glass. */
export const absorptionOf = ({ attenuationColor, attenuationDistance = Infinity }: Absorbing, metres = 1): number[] =>
  (attenuationColor ?? [1, 1, 1]).map(
    (share) => (-Math.log(Math.min(Math.max(share, 1e-6), 1)) * metres) / attenuationDistance,
  );
