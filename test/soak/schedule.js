// What each round shows, and what befalls it. Compiling shaders is most of the time on a software adapter, so the usual
// run shows each costly view once, and loses the device once.
import { AMBIENT_VIEWS } from '../../engine/graphics/look.ts';
import { deck } from './edits.js';

const CHEAP_VIEWS = ['albedo', 'normals'];

/** The `tracer` is that of a `<probe-gi>`. A loss comes first in its round, amid frames of the view before. */
const TOUR = [
  { views: ['albedo'] },
  { views: ['direct', 'sdf'] },
  { views: ['normals'] },
  { views: ['reference'] },
  { views: ['indirect', 'probes'], tracer: 'triangles' },
  { views: ['albedo'], loses: true },
  { views: ['bricks', 'cards'], tracer: 'sdf' },
  { views: ['normals', 'clusters'] },
  { views: ['lit'], tracer: 'sdf' },
  { views: ['lit'], tracer: 'triangles', renderer: 'webgl2' },
];

const SHAPES = 'meep-box, meep-plane, meep-sphere, meep-capsule, meep-cylinder, soak-terrain';
const SURFACES = `${SHAPES}, meep-material`;

/** In metres. The air around anything larger takes seconds to survey. */
const LARGEST_OBSTACLE = 30;

function isModest({ worldNode, size = [], radius = 1, height = 1 }) {
  const stretch = Math.max(...worldNode.matrix.slice(0, 12).map(Math.abs));
  return stretch * Math.max(...[size].flat(), radius, height) < LARGEST_OBSTACLE;
}

/**
 * As `[selector, property, isAffordable, replacement]`. Any value is set, but these are put back before time passes.
 * A thorough run has only the first three.
 */
const BUDGETS = [
  ['probe-gi', 'rayBudget', (rays) => rays <= 2048, 2048],
  ['sdf-proxy', 'resolution', (voxels) => voxels <= 16, 8],
  ['acoustic-field', 'rays', (rays) => rays <= 64, 64],
  ['probe-gi', 'spacing', (metres) => metres >= 2, 2],
  ['acoustic-field', 'spacing', (metres) => metres === 'auto', 'auto'],
  [`${SHAPES}, meep-model`, 'acoustics', (on, element) => !on || isModest(element), false],
  ['meep-scene', 'view', (view) => CHEAP_VIEWS.includes(view), 'albedo'],
];

/** Each kind of surface has a shader of its own, and with bounced light each takes a second to compile. */
const PLAIN_SURFACES = [
  [SURFACES, 'opacity', (opacity) => opacity === 1, null],
  [SURFACES, 'unlit', (unlit) => !unlit, null],
  ...['texture', 'normalMap', 'roughnessMap', 'emissiveMap', 'transmission', 'clearcoat'].map((property) => [
    SURFACES,
    property,
    (value) => !value,
    null,
  ]),
  [SURFACES, 'sheen', (sheen) => !sheen.some(Boolean), null],
  ['*', 'scale', (scale) => !scale?.some((factor) => factor < 0), null],
];

/** Each change of back end costs all the shaders, so a round keeps to one. */
const onBackEnd = (renderer = 'auto') => ['meep-scene', 'renderer', (set) => set === renderer, renderer];

/** It redraws by a timer, for as long as a costly view takes. */
const NO_INSPECTOR = ['meep-inspector', 'open', (open) => !open, false];

/** Returns the function that plans a round, as `{ views, tracer, loses, death, onScreen, budgets }`. */
export function scheduleOf(dice, thorough) {
  const nextStop = deck(dice, TOUR);
  return (round) => {
    const death = round % 2 ? 'crash' : 'silence';
    if (thorough) {
      const { views, tracer, renderer } = nextStop();
      const plan = {
        views,
        tracer: renderer ? tracer : tracer && dice.pick(['triangles', 'sdf', 'auto']),
        loses: round % 3 === 2,
        death,
      };
      return { ...plan, onScreen: dice.next() < 0.3, budgets: [...BUDGETS.slice(0, 3), onBackEnd(renderer)] };
    }
    const stop = TOUR[round % TOUR.length];
    const cheap = CHEAP_VIEWS.includes(stop.views[0]);
    const plain = AMBIENT_VIEWS.includes(stop.views[0]) ? PLAIN_SURFACES : [];
    // Off the screen, a scene draws only when it is asked to.
    const onScreen = cheap && !stop.loses;
    return {
      ...stop,
      death,
      onScreen,
      budgets: [...BUDGETS, onBackEnd(stop.renderer), ...plain, ...(cheap ? [] : [NO_INSPECTOR])],
    };
  };
}
