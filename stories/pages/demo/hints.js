import { currentRoom } from './rooms.js';

const HINTS = {
  parlour: ['Find the clock', 'It ticks far away, past two doors. Open the first, and listen.'],
  tunnel: ['The padded tunnel', 'Hardly anything rings here, and your steps fall dead.'],
  kitchen: ['The kitchen', 'One door to go. Open and shut it, and hear the cave come and go.'],
  cave: ['The cave', 'Bare rock rings on. Follow the ticking to the arch.'],
  hall: ['There it is', 'Fifty-one metres of stone. Each tick lasts until the next.'],
};

/** The quietest level that the meters show. */
const FLOOR_DECIBELS = -30;

/** Writes the card's two lines. Unchanged text is left alone, or screen readers would repeat it. */
export function say(title, hint) {
  for (const [id, text] of Object.entries({ title, hint })) {
    const line = document.getElementById(id);
    if (line.textContent !== text) line.textContent = text;
  }
}

/** Says where the clock is, and shows how much of each band of its sound gets through the doors. */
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
