/** Public models are not part of the repository: they are served from the folder in `MEEP_MODELS`. */
export const hasModels = Boolean(globalThis.MEEP_MODELS);

export const NO_MODELS = 'MEEP_MODELS is not set';

export const modelUrl = (path) => `/__models__/${path}`;

/** `describe`, or one pending test that says why the suite did not run. */
export const describeWithModels = (title, body) =>
  describe(title, hasModels ? body : () => it(`is skipped: ${NO_MODELS}`));
