/** In metres, from the eyes to a hinge. */
const REACH = 3.2;

const [house, walker, button] = ['house', 'walker', 'door'].map((id) => document.getElementById(id));
const doors = [...document.querySelectorAll('acoustic-door')];

function doorInReach() {
  const eyes = walker.worldPosition;
  const isNear = ({ worldPosition }) => Math.hypot(...worldPosition.map((value, axis) => value - eyes[axis])) < REACH;
  return house.hidden ? undefined : doors.find(isNear);
}

function updateButton() {
  const door = doorInReach();
  const label = door?.open ? 'Shut the door' : 'Open the door';
  button.hidden = !door;
  if (button.lastChild.textContent !== label) button.lastChild.textContent = label;
}

/** A click on a leaf works its door. So do E and a button, for the door within reach. */
export function workDoors(scene) {
  for (const door of doors) {
    door.addEventListener('click', () => {
      door.open = !door.open;
      door.firstElementChild.ariaExpanded = String(door.open);
      updateButton();
    });
  }
  const workNearest = () => doorInReach()?.firstElementChild.click();
  button.addEventListener('click', () => {
    workNearest();
    // The walking keys act only while the picture has focus.
    scene.focus();
  });
  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey, altKey }) => {
    if (code === 'KeyE' && !(repeat || ctrlKey || metaKey || altKey)) workNearest();
  });
  setInterval(updateButton, 200);
}
