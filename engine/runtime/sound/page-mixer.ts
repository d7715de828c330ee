import { LiveMixer } from '../../audio/live-mixer.ts';
import { busLevel, meters } from '../../audio/meters.ts';
import { session } from '../../audio/session.ts';
import { Signal } from '../../core/signal.ts';

/** The mixer that all live sound shares. It is made on first use, since a context keeps the sound card awake. */
export const pageMixer = {
  current: null as LiveMixer | null,
  /** The mixer's own `changed`, which can be listened to before there is one. */
  changed: new Signal(),
  /** Likewise. */
  ticked: new Signal(),
  busLevel,

  open(): LiveMixer {
    if (!this.current) {
      session.open();
      this.current = meters.live = new LiveMixer();
      this.current.changed.listen(() => this.changed.emit());
      this.current.ticked.listen(() => this.ticked.emit());
    }
    return this.current;
  },
};
