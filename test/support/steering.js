// Steers a scene's camera with events made by script.

const canvasOf = (scene) => scene.shadowRoot.querySelector('canvas');

export function pointer(scene, type, x = 0, y = 0, init = {}) {
  const { left, top, height } = scene.getBoundingClientRect();
  const place = { clientX: left + x * height, clientY: top + y * height };
  canvasOf(scene).dispatchEvent(new PointerEvent(type, { isPrimary: true, pointerType: 'mouse', ...place, ...init }));
}

/** In heights of the picture, rightwards and downwards. In an orbit, 1 is half a turn. */
export function drag(scene, x, y, { steps = 1, ...init } = {}) {
  pointer(scene, 'pointerdown', 0, 0, init);
  for (let step = 1; step <= steps; step++) pointer(scene, 'pointermove', (x * step) / steps, (y * step) / steps, init);
  pointer(scene, 'pointerup', x, y, init);
}

/** `amount` is the logarithm of how much larger things should look. */
export function wheel(scene, amount, steps = 1) {
  const canvas = canvasOf(scene);
  canvas.focus({ preventScroll: true });
  for (let step = 0; step < steps; step++)
    canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -amount / steps / 0.0015, cancelable: true }));
}
