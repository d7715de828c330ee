import { ref } from 'lit/directives/ref.js';

/** For a camera: its `fov`, widened in a picture that is narrower than `aspect`, so that a phone cuts nothing off. */
export function wholeWidth(fov, aspect) {
  let observer;
  return ref(async (camera) => {
    observer?.disconnect();
    if (!camera) return;
    observer = new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      const widening = Math.max((aspect * contentRect.height) / contentRect.width, 1);
      camera.setAttribute('fov', ((Math.atan(Math.tan((fov * Math.PI) / 360) * widening) * 360) / Math.PI).toFixed(1));
    });
    // Lit calls this before the camera is in its scene.
    await Promise.resolve();
    observer.observe(camera.parentElement);
  });
}
