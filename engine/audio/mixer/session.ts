/** `playback` is heard over an iPhone's silent switch, and stops other apps' sound. `ambient` does neither. */
export type SessionType = 'playback' | 'ambient';

declare const navigator: { readonly audioSession?: { type: string } };

/** How the system is to treat the page's sound, in browsers that have the Audio Session API. */
export const session = {
  /** It is null until a script has chosen. */
  chosen: null as SessionType | null,

  choose(type: SessionType): void {
    this.chosen = type;
    if (navigator.audioSession) navigator.audioSession.type = type;
  },

  /** The page is about to sound. A type that it gave the browser itself, as it must to record, is left alone. */
  open(): void {
    if ((navigator.audioSession?.type ?? 'auto') === 'auto') this.choose(this.chosen ?? 'playback');
  },
};
