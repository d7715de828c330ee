// Usage: node scripts/demo/make-assets.mjs
// Writes the models, textures, sky and sounds of the demo and the stories to stories/assets/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../tooling/paths.mjs';
import { busSounds } from './bus-sounds.mjs';
import { cabinet } from './cabinet.mjs';
import { cave } from './cave.mjs';
import { CITY } from './city.mjs';
import { cliff, scree } from './cliff.mjs';
import { dummy } from './dummy.mjs';
import { FITTINGS } from './fittings.mjs';
import { FURNITURE } from './furniture.mjs';
import { gameSounds } from './game-sounds.mjs';
import { hall } from './hall.mjs';
import { INTERIORS } from './interiors.mjs';
import { LININGS } from './linings.mjs';
import { toGlb } from './modelling.mjs';
import { PICTURES } from './pictures.mjs';
import { PLANTS } from './plants.mjs';
import { eveningSky } from './sky.mjs';
import { chimes, clockTicks, pip } from './sounds.mjs';
import { SPECIMENS } from './specimens.mjs';
import { surfaceMaps } from './surfaces.mjs';
import { tableLamp } from './table-lamp.mjs';
import { TOWN } from './town.mjs';

const folder = join(ROOT, 'stories/assets');
mkdirSync(folder, { recursive: true });
const write = (name, contents) => writeFileSync(join(folder, name), contents);

for (const [name, build] of Object.entries({
  ...FURNITURE,
  ...FITTINGS,
  ...PLANTS,
  ...INTERIORS,
  ...TOWN,
  ...CITY,
  cabinet,
  cave,
  cliff,
  hall,
  scree,
})) {
  write(`${name}.glb`, await toGlb(name, build()));
}
for (const [name, build] of Object.entries({ dummy, 'table-lamp': tableLamp, ...SPECIMENS }))
  write(`${name}.glb`, await build());
for (const [name, draw] of Object.entries({ ...PICTURES, ...LININGS })) write(`${name}.svg`, draw());
for (const [name, file] of Object.entries(surfaceMaps())) write(name, file);
write('evening.hdr', eveningSky());
write('clock.wav', clockTicks());
write('chimes.wav', chimes());
write('pip.wav', pip());
for (const [name, wav] of Object.entries({ ...busSounds(), ...gameSounds() })) write(`${name}.wav`, wav);
