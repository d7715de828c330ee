/** In pixels: how far a press may slip and still be a click. */
const SLOP = 4;
const FINGER_SLOP = 10;

export const hasDragged = (press: PointerEvent, { clientX, clientY }: MouseEvent): boolean =>
  Math.hypot(clientX - press.clientX, clientY - press.clientY) > (press.pointerType === 'touch' ? FINGER_SLOP : SLOP);
