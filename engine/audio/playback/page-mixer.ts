import { LiveMixer } from '../mixer/live-mixer.ts';
import { busLevel, meters } from '../mixer/meters.ts';
import { session } from '../mixer/session.ts';
import { Signal } from '../../core/signal.ts';

const ticked = new Signal();
const followTab = (): void => pageMixer.current?.setTicking(document.hidden && ticked.size > 0);

/** The mixer that all live sound shares. It is made on first use, since a context keeps the sound card awake. */
export const pageMixer = {
  current: null as LiveMixer | null,
  /** The mixer's own `changed`, which can be listened to before there is one. */
  changed: new Signal(),
  busLevel,

  open(): LiveMixer {
    if (!this.current) {
      session.open();
      this.current = meters.live = new LiveMixer();
      this.current.changed.listen(() => this.changed.emit());
      this.current.ticked.listen(() => ticked.emit());
      followTab();
    }
    return this.current;
  },

  /** Calls it 20 times a second in a hidden tab, where timers are throttled. Returns the function that stops that. */
  whileHidden(listener: () => void): () => void {
    const stop = ticked.listen(listener);
    document.addEventListener('visibilitychange', followTab);
    followTab();
    return () => {
      stop();
      if (!ticked.size) document.removeEventListener('visibilitychange', followTab);
      followTab();
    };
  },
};
