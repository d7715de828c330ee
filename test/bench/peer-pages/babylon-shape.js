import { createBox, createPbrMaterial, createSolidTexture2D } from '@babylonjs/lite';
import { show } from './babylon-scene.js';

window.drawn = show((engine) => {
  const baseColorTexture = createSolidTexture2D(engine, 1, 1, 1);
  const ormTexture = createSolidTexture2D(engine, 1, 0.5, 0);
  return Object.assign(createBox(engine), { material: createPbrMaterial({ baseColorTexture, ormTexture }) });
});
