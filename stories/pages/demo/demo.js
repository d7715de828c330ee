import { runClock } from './clock.js';
import { acceptFiles } from './files.js';
import { showHints } from './hints.js';

await customElements.whenDefined('meep-scene');
const scene = document.querySelector('meep-scene');
const walker = document.querySelector('#walker');

// `fov` is vertical, so an upright phone would otherwise see only a slice of the room.
const upright = matchMedia('(orientation: portrait)');
const fitView = () => (walker.fov = upright.matches ? 84 : 58);
upright.addEventListener('change', fitView);
fitView();
if (upright.matches) walker.lookAt = [0.3, 1, -1];

runClock(scene);
showHints();
acceptFiles(scene);

await scene.ready;
scene.focus();
