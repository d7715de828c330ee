<script>
  let { hear } = $props();
  let props = $state({});
  export const show = (next) => (props = next);
</script>

<meep-scene
  paused
  style="display: none"
  tone-mapping="agx"
  exposure={props.amount}
  sky-intensity={props.amount}
  view={props.view}
  onmeep-frame={(event) => hear(`frame of ${event.dt}`)}
  onmeep-error={(event) => hear(event.message)}
>
  <meep-camera fov={props.amount} far={props.amount} controls="none"></meep-camera>
  <meep-light {...{ intensity: props.amount, color: props.color }}></meep-light>
  <meep-box
    position={props.position}
    look-at={props.position}
    size={2}
    roughness={props.roughness}
    opacity={props.amount}
    visible={props.on}
    shadows={props.on}
    unlit={props.on}
    acoustics-self={props.on}
  ></meep-box>
  <acoustic-door open={props.amount} transmission={[0.3, 0.2, 0.1]}></acoustic-door>
  <audio-emitter
    slot="hud"
    src="/test/fixtures/sounds/click.flac"
    volume={props.amount}
    pitch={props.amount}
    bus={props.bus}
    onended={(event) => hear(event.type)}
  ></audio-emitter>
  <segmented-resource-bar slot="hud" value={40} max={props.amount} tiers={[10, 50]}></segmented-resource-bar>
</meep-scene>
