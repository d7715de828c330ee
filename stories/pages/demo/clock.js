import { currentRoom } from './rooms.js';

const SWING_DEGREES = 5;

/** Sets the hands to the time of day, and swings the pendulum in step with the ticks. */
export function runClock(scene) {
  const [house, ticking, pendulum, hourHand, minuteHand] = [
    'house',
    'ticking',
    'pendulum',
    'hour-hand',
    'minute-hand',
  ].map((id) => document.getElementById(id));

  const setHands = () => {
    const now = new Date();
    minuteHand.rotation = [0, 0, -6 * now.getMinutes()];
    hourHand.rotation = [0, 0, -30 * (now.getHours() + now.getMinutes() / 60)];
  };
  setHands();
  setInterval(setHands, 60_000);

  const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
  scene.addEventListener('meep-frame', ({ time }) => {
    // A scene in which nothing moves draws nothing, so it rests while nobody is there to see it.
    if (house.hidden || lessMotion.matches || currentRoom() !== 'hall') return;
    const seconds = (ticking.state === 'live' && ticking.currentTime) || time;
    pendulum.rotation = [0, 0, SWING_DEGREES * Math.cos(Math.PI * seconds)];
  });
}
