/** The room that the walker is in. */
export function currentRoom() {
  const [, , z] = document.querySelector('#walker').worldPosition;
  if (z > -1) return 'living-room';
  return z > -4.5 ? 'kitchen' : 'study';
}
