/** Adds an hour to the time measured for shading, so that the GPU counts as slow on any machine. */
export function slowShading(scene) {
  const { renderer } = scene.display;
  const measured = () => Reflect.get(Object.getPrototypeOf(renderer), 'gpuTime', renderer) ?? {};
  Object.defineProperty(renderer, 'gpuTime', {
    get: () => ({ ...measured(), shading: (measured().shading ?? 0) + 3_600_000 }),
  });
}
