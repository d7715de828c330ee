// The apartment's rows of gi.bench.mjs. GI_TRACERS=triangles,sdf chooses the tracers.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../../scripts/tooling/paths.mjs';
import { apartmentMarkup } from '../support/apartment.js';
import { lightError } from '../support/light-error.js';
import { NO_MODELS } from '../support/models.js';
import { advance, percent, restsAfter } from './gi-steps.mjs';

const SIZE = [256, 192];
/** A step traces a path for each pixel. */
const REFERENCE_STEPS = 256;
const MOST_ERROR = 0.07;
/** Distance fields may be this much further off. */
export const FIELD_ALLOWANCE = 0.04;

/** The reference view, and the light error that its own noise is worth. It takes minutes, so it is kept in .cache/. */
async function referenceOf(content, inNewPage) {
  const key = createHash('sha256').update([content, SIZE, REFERENCE_STEPS].join()).digest('hex');
  const file = join(CACHE, `gi-apartment-${key.slice(0, 8)}.json`);
  if (!existsSync(file)) {
    const pictures = await inNewPage(async (call) => {
      await call('mountContent', { content, size: SIZE, view: 'reference' });
      const addHalf = () => advance(call, REFERENCE_STEPS / 2).then(() => call('picture'));
      return [await addHalf(), await addHalf()];
    });
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(file, JSON.stringify(pictures));
  }
  // Half of the samples differ from the whole by as much as the whole does from the truth.
  const [half, picture] = JSON.parse(readFileSync(file, 'utf8'));
  return { picture, noise: lightError(half, picture) };
}

/** `inNewPage` gives its argument a function that calls the exports of gi-page.js. */
export async function apartmentRows(tracers, inNewPage) {
  const work = `The apartment: light error against the reference view, ${SIZE.join(' x ')}, at rest`;
  if (!process.env.MEEP_MODELS) return [{ work, skipped: NO_MODELS }];
  const content = apartmentMarkup();
  const reference = await referenceOf(content, inNewPage);
  const rows = [];
  for (const tracer of tracers) {
    const [restsAt, picture] = await inNewPage(async (call) => {
      await call('mountContent', { content: `${content}<probe-gi tracer="${tracer}"></probe-gi>`, size: SIZE });
      return [await advance(call), await call('picture')];
    });
    const error = lightError(picture, reference.picture);
    const most = MOST_ERROR + (tracer === 'sdf' ? FIELD_ALLOWANCE : 0);
    rows.push({
      work: `${work}, tracer="${tracer}"`,
      ours: percent(error),
      result: `${restsAfter(restsAt)}, and the reference's own noise is ${percent(reference.noise)}`,
      target: `at most ${percent(most)}`,
      met: restsAt > 0 && error <= most,
    });
  }
  return rows;
}
