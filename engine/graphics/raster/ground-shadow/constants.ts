/** What the height map holds where nothing stands. The tallest caster reaches 1. */
export const NO_CASTER = 1000;
