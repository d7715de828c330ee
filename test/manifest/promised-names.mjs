// The names that pages are written against. A tag may gain names, but must not lose one of these.
// `name()` is a member, `@name` an event, `[name]` a slot, `::name` a part, `:name` a state, and the rest are attributes.

const PLACE = 'position rotation scale look-at hidden worldPosition()';
const ACOUSTIC = 'acoustic-material acoustic-absorption acoustic-transmission acoustic-scattering';
const BODY = `${PLACE} ${ACOUSTIC} visible shadows gi acoustics collision dynamic acoustics-self`;
const SURFACE = 'color texture roughness metalness specular emissive emissive-intensity unlit opacity';
const SHAPE = `${BODY} ${SURFACE} operation @click`;
const SOUND = `src sound bus volume pitch loop loop-start loop-end priority max-instances steal spatial panning
  distance-min distance-max rolloff`;
const PART = 'volume pitch loop weight case curve';

export const PROMISED = {
  'meep-scene': `sky sky-intensity exposure tone-mapping max-pixel-ratio loading paused offscreen seed alt volume muted
    voices air min-transmission view [hud] [poster] [fallback] ready() step() capture() toBlob() renderAudio() raycast()
    pick() hear() stats() @meep-progress @meep-ready @meep-device-lost @meep-frame @meep-error @meep-warning`,
  'meep-camera': `${PLACE} fov near far controls speed eye-height pointer-lock @meep-footstep`,
  'meep-light': `${PLACE} type color intensity direction range angle shadows`,
  'meep-group': `${PLACE} ${ACOUSTIC}`,
  'meep-box': `${SHAPE} size`,
  'meep-plane': `${SHAPE} size`,
  'meep-sphere': `${SHAPE} radius`,
  'meep-capsule': `${SHAPE} radius height`,
  'meep-cylinder': `${SHAPE} radius height`,
  'meep-model': `${BODY} src animation loop speed animations() nodes() materials() bounds() @click`,
  'meep-node': `${BODY} name`,
  'meep-material': `${SURFACE} ${ACOUSTIC} name`,
  'meep-csg': `${BODY} operation`,
  'meep-label': `${PLACE} :occluded`,
  'probe-gi': `spacing cascades ray-budget response-frames tracer card-capture intensity reflections irradianceAt()
    converged() stats()`,
  'sdf-proxy': `resolution motion interval refit bounds distanceAt() sampleAt() refresh() built() building() gridParams()
    trackingStats() shaderModule() device() bindGroupEntries() @meep-built`,
  'audio-emitter': `${PLACE} ${SOUND} autoplay acoustics acoustics-self source-radius directivity doppler play() pause()
    stop() fadeTo() crossfadeTo() setParameter() currentTime() duration() state() propagation() @play @pause @ended`,
  'audio-trigger': `${SOUND} play-on stop-on for cooldown`,
  'audio-event': SOUND,
  'audio-clip': `${PART} src`,
  'audio-random': `${PART} volume-jitter pitch-jitter`,
  'audio-sequence': PART,
  'audio-blend': `${PART} parameter`,
  'audio-switch': `${PART} parameter`,
  'audio-bus': 'name volume muted level()',
  'audio-effect': 'type frequency q gain threshold ratio time feedback',
  'audio-duck': 'by amount attack release',
  'audio-listener': `${PLACE} acoustics-self`,
  'acoustic-field': 'spacing rays bounds wet pathing src reverbAt() impulseResponse() export() stats()',
  'acoustic-room': `${PLACE} size preset rt60()`,
  'acoustic-door': `${PLACE} between open openness() transmission duration variants swing slide node`,
  'segmented-resource-bar': `value max shield preview tiers cells markers low ghost-hold ghost-drain orientation label
    show-value ghostValue() :low :empty :full ::track ::fill ::ghost ::shield ::preview ::notches ::text`,
};
