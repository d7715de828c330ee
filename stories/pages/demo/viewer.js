import { say } from './hints.js';

const [house, viewer, camera, sound, walkInside] = [
  'house',
  'viewer',
  'viewer-camera',
  'viewer-sound',
  'walk-inside',
].map((id) => document.getElementById(id));

/** The least height and width, in metres, of a model that could be a room. */
const ROOM_SIZE = 2;

let shown = null;

function measure({ bounds }) {
  const size = [0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]);
  return { size, center: size.map((side, axis) => bounds[axis] + side / 2), radius: Math.hypot(...size) / 2 || 1 };
}

/** Shows a loaded `<meep-model>` in place of the house. `null` brings the house back. */
export function showModel(model, name) {
  shown?.remove();
  shown = model;
  house.hidden = Boolean(model);
  viewer.hidden = !model;
  walkInside.hidden = true;
  document.body.classList.remove('in-orbit');
  if (!model) return;

  model.hidden = false;
  // Nothing that people drop here is a kilometre across: it is in millimetres.
  if (Math.max(...measure(model).size) >= 1000) model.scale = 0.001;
  const { size, center, radius } = measure(model);
  sound.position = center;
  sound.distanceMin = Math.min(radius * 3, 2.5);
  sound.distanceMax = Math.max(radius * 20, 100);
  walkInside.hidden = Math.min(...size) < ROOM_SIZE;
  say(
    name,
    `${size.map((side) => Number(side.toPrecision(3))).join(' × ')} m. Add a sound to hear it from the middle.`,
  );
  steer('orbit');
}

function steer(controls) {
  const { size, center, radius } = measure(shown);
  const [x, y, z] = center;
  const walking = controls === 'walk';
  document.body.classList.toggle('in-orbit', !walking);
  walkInside.ariaPressed = String(walking);
  camera.controls = controls;
  camera.near = walking ? null : radius / 1000;
  if (walking) {
    camera.lookAt = null;
    camera.rotation = [0, 0, 0];
    camera.position = [x, y - size[1] / 2 + ROOM_SIZE, z];
    return;
  }
  // Far enough that the sphere around it fits the narrower side of the window.
  const halfView = Math.atan(Math.tan((camera.fov * Math.PI) / 360) * Math.min(1, innerWidth / innerHeight));
  const distance = (1.05 * radius) / Math.sin(halfView);
  camera.position = [x - 0.4 * distance, y + 0.45 * distance, z + 0.8 * distance];
  camera.lookAt = center;
}

walkInside.addEventListener('click', () => steer(camera.controls === 'walk' ? 'orbit' : 'walk'));
