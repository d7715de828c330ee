import { BoxGeometry, Mesh, MeshStandardMaterial } from 'three/webgpu';
import { show } from './three-scene.js';

window.drawn = show(new Mesh(new BoxGeometry(), new MeshStandardMaterial()));
