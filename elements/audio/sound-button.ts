import type { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import styles from '../../styles/sound-button.css?text';
import { adoptCss } from '../base/styles.ts';
import { audio } from './page-audio.ts';

function createButton(): HTMLButtonElement {
  const button = document.createElement('button');
  button.part = 'sound-button';
  button.append(Object.assign(document.createElement('slot'), { name: 'sound-off' }));
  button.firstChild!.textContent = 'Sound is off. Turn it on';
  button.addEventListener('click', (event) => {
    // The page must not take this for a click on the scene.
    event.stopPropagation();
    void audio.unlock();
  });
  return button;
}

/** Keeps a button in a shadow root for as long as a soundscape waits for a gesture. */
export function offerSoundButton(scape: Soundscape, rootOf: () => ShadowRoot): void {
  let button: HTMLButtonElement | undefined;
  scape.blockedChanged.listen((blocked) => {
    if (!blocked) return button?.remove();
    const root = rootOf();
    adoptCss(root, styles);
    root.append((button ??= createButton()));
  });
}

let pageRoot: ShadowRoot | undefined;

/** Sounds outside any scene show their button in a `<meep-sound-button>` at the end of the body. */
export function pageButtonRoot(): ShadowRoot {
  pageRoot ??= document.createElement('meep-sound-button').attachShadow({ mode: 'open' });
  document.body.append(pageRoot.host);
  return pageRoot;
}
