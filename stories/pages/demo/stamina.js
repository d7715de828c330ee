/** Seconds that a full bar lasts, and that an empty one takes to fill. */
const [RUN_SECONDS, REST_SECONDS] = [6, 4];

/** Running with Shift drains the stamina bar. Once it is empty, the walker must get back a cell before running again. */
export function tireWalker(scene, walker) {
  const bar = document.getElementById('stamina');
  const pace = walker.speed;
  let [shift, winded, held] = [false, false, false];
  let last = walker.position;
  for (const type of ['keydown', 'keyup']) addEventListener(type, ({ shiftKey }) => (shift = shiftKey), true);

  scene.addEventListener('meep-frame', ({ dt }) => {
    const { position } = walker;
    const running = shift && !winded && (position[0] !== last[0] || position[2] !== last[2]);
    last = position;
    if (running) bar.value = Math.max(bar.value - (bar.max * dt) / RUN_SECONDS, 0);
    else if (bar.value < bar.max) bar.value = Math.min(bar.value + (bar.max * dt) / REST_SECONDS, bar.max);
    winded = bar.value < (winded ? bar.max / bar.cells : Number.MIN_VALUE);
    // Shift doubles the speed, so half of it is a walk.
    if (held !== (held = winded && shift)) walker.speed = held ? pace / 2 : pace;
  });
}
