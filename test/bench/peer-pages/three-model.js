import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { show } from './three-scene.js';

window.drawn = show(
  new GLTFLoader().loadAsync(document.querySelector('canvas').dataset.model).then(({ scene }) => scene),
);
