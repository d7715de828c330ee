// A React app that the tests both run and type-check.
import type {} from 'meep-elements/jsx';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

interface Props {
  position?: [number, number, number];
  /** Sets each flag the other way from its default. */
  flipped?: boolean;
  roughness?: string;
  hear?: (what: string) => void;
}

const App = ({ position, flipped, roughness, hear }: Props) => (
  <meep-scene
    paused
    style={{ display: 'none' }}
    tone-mapping="agx"
    onmeep-frame={hear && ((event) => hear(`frame of ${event.dt}`))}
    onmeep-error={hear && ((event) => hear(event.message))}
  >
    <meep-box
      position={position}
      look-at={position}
      size={2}
      roughness={roughness}
      unlit={flipped}
      acoustics-self={flipped}
      shadows={flipped ? 'off' : undefined}
      ref={(box) => void box?.worldPosition}
      onClick={(event) => hear?.(`click on ${event.nativeEvent.hit?.element.localName}`)}
    />
    <acoustic-door open={flipped ? 0.5 : false} transmission={[0.3, 0.2, 0.1]} />
    <audio-emitter
      slot="hud"
      src="/test/fixtures/sounds/click.flac"
      volume="-6dB"
      onended={hear && ((event) => hear(event.type))}
    />
    <segmented-resource-bar slot="hud" className="health" value={40} tiers={[10, 50]} show-value={flipped} />
  </meep-scene>
);

export function mount(container: Element): (props: Props) => void {
  const root = createRoot(container);
  return (props) => flushSync(() => root.render(<App {...props} />));
}

export const Mistakes = () => (
  <>
    {/* @ts-expect-error React never fires it on a custom element. */}
    <audio-emitter onEnded={() => {}} />
    {/* @ts-expect-error Props have the attributes' names. */}
    <meep-box lookAt="#door" />
    {/* @ts-expect-error It is no keyword. */}
    <meep-light type="sun" />
    {/* @ts-expect-error Nor is this. */}
    <meep-scene tone-mapping="aces" />
    {/* @ts-expect-error A vector has three numbers. */}
    <meep-box position={[1, 2]} />
    {/* @ts-expect-error React would only leave the attribute out, and this flag is on by default. */}
    <meep-csg acoustics-self={false} />
    {/* @ts-expect-error Events have their own types. */}
    <meep-scene onmeep-progress={(event) => event.dt} />
  </>
);

export const tagNamesHaveTypes = (): Promise<void> => document.createElement('meep-scene').ready;
