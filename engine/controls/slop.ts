/** The CSS pixels that a press may slip and still be a click. A finger is less steady than a mouse. */
export const slopOf = ({ pointerType }: PointerEvent): number => (pointerType === 'touch' ? 10 : 4);

export const hasDragged = (press: PointerEvent, { clientX, clientY }: MouseEvent): boolean =>
  Math.hypot(clientX - press.clientX, clientY - press.clientY) > slopOf(press);
