import { currentRoom } from './rooms.js';

const HINTS = {
  'living-room': ['Find the clock', 'It ticks two rooms away. Go through the doorway to the kitchen.'],
  kitchen: ['Getting closer', 'One wall to go. The study is past the table, by the window.'],
  study: ['There it is', 'With nothing in the way, every click comes through. Step back out and compare.'],
};

/** The quietest level that the meters show. */
const FLOOR_DECIBELS = -50;

/** Writes the card's two lines. Unchanged text is left alone, or screen readers would repeat it. */
export function say(title, hint) {
  for (const [id, text] of Object.entries({ title, hint })) {
    const line = document.getElementById(id);
    if (line.textContent !== text) line.textContent = text;
  }
}

/** Says where the clock is, and shows how much of each band of its sound gets through the walls. */
export function showHints() {
  const [house, walker, ticking, heard] = ['house', 'walker', 'ticking', 'heard'].map((id) =>
    document.getElementById(id),
  );
  const update = async () => {
    heard.hidden = house.hidden;
    if (house.hidden) return;
    say(...HINTS[currentRoom()]);
    const { transmission } = await house.closest('meep-scene').hear(ticking, walker);
    heard.querySelectorAll('meter').forEach((meter, band) => {
      meter.value = Math.max(0, 1 - (10 * Math.log10(transmission[band])) / FLOOR_DECIBELS);
    });
  };
  const repeat = () => update().finally(() => setTimeout(repeat, 200));
  repeat();
}
