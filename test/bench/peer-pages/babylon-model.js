import { loadGltf } from '@babylonjs/lite';
import { show } from './babylon-scene.js';

window.drawn = show((engine) => loadGltf(engine, document.querySelector('canvas').dataset.model));
