// The soak as the page runs it: rounds of edits, each followed by a look and a listen.
import { devices, faults, pause, tags } from './meters.js';
import { killedInJob, killWorkers, spareWorkers } from './workers.js';
import { audio } from '../../elements/index.ts';
import { Limiter } from '../../engine/audio/mixer/buses/limiter.ts';
import { AMBIENT_VIEWS, VIEWS } from '../../engine/graphics/look.ts';
import { dice as diceOf } from '../support/random.js';
import { peak } from '../support/sound.js';
import { Calls } from './calls.js';
import { allAttributes, deck, editsOf } from './edits.js';
import { tapMixer } from './live-tap.js';
import './own-tag.js';
import { plainScene } from './plain-scene.js';
import { scheduleOf } from './schedule.js';
import { Stage } from './stage.js';

const NAN_IN_MIX = 'a rendering is NaN or infinite ahead of the limiter';

const MOST_STEPS = 30;

const SYSTEMS = {
  'the triangle tracer': ['probe-gi', ({ stats }) => stats.rays > 0 && stats.tracer === 'triangles'],
  'the sdf tracer': ['probe-gi', ({ stats }) => stats.rays > 0 && stats.tracer === 'sdf'],
  'a distance field': ['sdf-proxy', ({ built }) => built],
  'an acoustic bake': ['acoustic-field', ({ stats }) => stats.probesBaked > 0],
  'an animation': ['meep-model', (model) => model.animations.includes(model.animation) && model.currentTime > 0],
  'a carved solid': [
    'meep-csg',
    ({ scene, worldNode }) => [...(scene?.world.bodies ?? [])].some(({ owner }) => owner === worldNode),
  ],
  'an open inspector': ['meep-inspector', ({ shadowRoot }) => shadowRoot?.childElementCount > 0],
  'a live voice': ['audio-emitter', ({ state }) => state === 'live'],
};

// The limiter turns a NaN into silence, so a rendering is also read ahead of it.
const { process } = Limiter.prototype;
Limiter.prototype.process = function (signal, frames) {
  const finite = signal.every((channel) => channel.subarray(0, frames).every(Number.isFinite));
  if (!finite && !faults.includes(NAN_IN_MIX)) faults.push(NAN_IN_MIX);
  process.call(this, signal, frames);
};

export class Soak {
  /** All that has taken part. */
  seen = new Set();
  /** Of the rounds: how many there were, and how many had something to see or hear. */
  counts = { edits: 0, rounds: 0, pictures: 0, renderings: 0, live: 0, losses: 0 };

  constructor({ seed, thorough }, log) {
    const dice = (this.dice = diceOf(seed));
    document.head.insertAdjacentHTML('beforeend', '<style>meep-scene { width: 32px; height: 24px }</style>');
    const stage = (this.stage = new Stage(dice, log));
    const calls = (this.calls = new Calls(stage));
    const nextCall = deck(dice, calls.all);
    this.edits = {
      ...editsOf(stage, (what) => this.seen.add(what)),
      'a call': [8, () => calls.make(nextCall())],
    };
    const kinds = Object.entries(this.edits).flatMap(([kind, [weight]]) => Array(weight).fill(kind));
    this.nextKind = deck(dice, kinds);
    this.thorough = thorough;
    this.planOf = scheduleOf(dice, thorough);
    stage.scene.addEventListener('meep-device-lost', () => this.counts.losses++);
  }

  async begin() {
    this.livePeak = await tapMixer();
    this.before = await plainScene(this.stage.scene, this.livePeak);
    for (const element of this.stage.all('meep-scene *')) this.stage.adopt(element);
  }

  /** Returns the faults so far. */
  async round(edits) {
    const { dice, stage } = this;
    const deathAt = dice.integer(edits);
    const { budgets, ...plan } = this.planOf(this.counts.rounds);
    this.budgets = budgets;
    stage.log(`round ${this.counts.rounds}: ${stage.show(plan)}`);
    stage.root.style.marginTop = plan.onScreen ? '' : '200vh';
    if (plan.loses) await this.loseDevice();
    for (let edit = 0; edit < edits; edit++) {
      const kind = this.nextKind();
      this.seen.add(kind);
      this.counts.edits++;
      this.edits[kind][1]();
      if (edit === deathAt) {
        stage.log(`workers die by ${plan.death}`);
        killWorkers(plan.death);
      }
      // Edits fall in the same task, in the next microtask, and among the answers of workers and of the network.
      const wait = dice.next();
      if (wait < 0.3) await this.breathe(wait < 0.03 && (wait < 0.005 ? 40 : 1));
      if (!stage.scene.isConnected && dice.next() < 0.3) stage.call(stage.root, 'append', stage.scene);
    }
    const gi = this.prepare(plan);
    for (const view of plan.views) await this.look(view, AMBIENT_VIEWS.includes(view) && gi);
    await this.listen();
    this.counts.rounds++;
    this.noteSystems();
    return faults;
  }

  noteSystems() {
    for (const [name, [tag, isAtWork]] of Object.entries(SYSTEMS))
      if (this.stage.all(tag).some(isAtWork)) this.seen.add(name);
  }

  /** Puts the first markup back into the scene that has been through it all. */
  async recover() {
    spareWorkers();
    const { stage } = this;
    stage.root.style.marginTop = '';
    stage.root.replaceChildren(stage.scene);
    stage.aside = [];
    return { before: this.before, after: await plainScene(stage.scene, this.livePeak), faults };
  }

  /** What should have taken part, and has not. */
  get missed() {
    return [
      ...Object.keys(this.edits),
      ...Object.keys(SYSTEMS),
      'webgpu',
      'webgl2',
      ...VIEWS.map((view) => `view ${view}`),
      ...[...tags.keys()].flatMap((tag) => ['add', 'move', 'remove'].map((verb) => `${verb} ${tag}`)),
      ...allAttributes().map(([tag, { attribute }]) => `${tag} ${attribute}`),
    ].filter((name) => !this.seen.has(name));
  }

  get summary() {
    return { ...this.counts, missed: this.missed, killed: [...killedInJob].sort(), devices: devices.length };
  }

  /** Lets so many milliseconds pass, or else only the microtasks. */
  async breathe(milliseconds) {
    const { stage } = this;
    for (const [selector, property, isAffordable, replacement] of this.budgets) {
      for (const element of stage.all(selector))
        if (!isAffordable(element[property], element)) stage.assign(element, property, replacement);
    }
    if (milliseconds) this.noteSystems();
    stage.log(milliseconds ? `await ${milliseconds} ms` : 'await a microtask');
    await (milliseconds ? pause(milliseconds) : null);
  }

  /** With frames, read-backs, a build and a load under way. */
  async loseDevice() {
    const { stage, calls } = this;
    const { scene } = stage;
    calls.follow('step() at a loss', stage.call(scene, 'step', 2));
    calls.follow('capture() at a loss', stage.call(scene, 'capture'));
    stage.add('meep-model', scene);
    calls.follow('refresh() at a loss', stage.call(stage.some('sdf-proxy'), 'refresh'));
    calls.follow('ready at a loss', scene.ready);
    await pause(this.dice.pick([0, 5, 30]));
    stage.log('device.destroy()');
    devices.at(-1).weak.deref().destroy();
    await this.breathe();
  }

  /** Brings the scene to where it has a picture. Returns its `<probe-gi>`, if the plan calls for one. */
  prepare({ views, tracer }) {
    const { stage } = this;
    const { scene, root } = stage;
    if (scene.parentElement !== root) stage.call(root, 'prepend', scene);
    if (scene.hidden) stage.call(scene, 'removeAttribute', 'hidden');
    if (!scene.clientWidth) stage.call(scene, 'removeAttribute', 'style');
    // Most cameras have soon been edited to look at nothing.
    stage.set(stage.add('meep-sphere', scene), 'position', '0 0.5 0');
    stage.add('meep-camera', scene);
    if (views.includes('sdf')) stage.add('sdf-proxy', scene);
    const gi = tracer && stage.add('probe-gi', scene);
    if (gi) stage.set(gi, 'tracer', tracer);
    return gi;
  }

  /** With a `<probe-gi>`, it steps until rays are traced as that asks: triangles stand in while fields are built. */
  async look(view, gi) {
    const { stage, dice } = this;
    const { scene } = stage;
    await this.breathe();
    stage.set(scene, 'view', view);
    stage.log('await scene.ready');
    await scene.ready;
    // A step of the path tracer takes many samples, and a capture one.
    if (view !== 'reference') await stage.call(scene, 'step', 2, dice.pick([1 / 60, 1 / 60, 0, 0.5]));
    const traces = () => gi.stats.rays > 0 && [gi.stats.tracer, 'auto'].includes(gi.tracer);
    for (let frames = 0; gi && !traces() && frames < MOST_STEPS; frames++) await scene.step();
    if (gi) stage.log(`its stats are ${stage.show(gi.stats)}`);
    this.noteSystems();
    if (view === 'probes' && this.thorough)
      this.calls.follow('irradianceAt()', stage.call(stage.some('probe-gi'), 'irradianceAt', [0, 1, 0], [0, 1, 0]));
    const { data } = await stage.call(scene, 'capture');
    const bad = data.filter((value) => !Number.isFinite(value)).length;
    if (bad) faults.push(`${bad} of the ${data.length} numbers of the picture are NaN or infinite`);
    if (scene.stats.frames) this.seen.add(`view ${view}`).add(scene.stats.renderer);
    if (new Set(data).size > 8) this.counts.pictures++;
  }

  async listen() {
    const { stage } = this;
    for (const name of ['muted', 'volume', 'voices'])
      if (this.dice.next() < 0.7) stage.call(stage.scene, 'removeAttribute', name);
    stage.add('audio-emitter', stage.scene);
    const buffer = await stage.call(stage.scene, 'renderAudio', { duration: 0.15 });
    const peaks = {
      renderings: Math.max(peak(buffer.getChannelData(0)), peak(buffer.getChannelData(1))),
      live: await this.livePeak(),
    };
    for (const [kind, level] of Object.entries(peaks)) {
      if (!Number.isFinite(level)) faults.push(`the peak of the sound (${kind}) is ${level}`);
      if (level > 1e-4) this.counts[kind]++;
    }
    if (audio.state !== 'running') faults.push('the mixer has stopped');
  }
}
