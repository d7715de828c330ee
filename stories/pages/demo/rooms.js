/** The id of the space that the walker is in. They follow one another along -Z, so that axis decides. */
export function currentRoom() {
  const [, , z] = document.querySelector('#walker').worldPosition;
  const beyond = (room) => Math.abs(z - room.worldPosition[2]) - room.size[2] / 2;
  const [nearest] = [...document.querySelectorAll('acoustic-room')].sort((a, b) => beyond(a) - beyond(b));
  return nearest.parentElement.id;
}
