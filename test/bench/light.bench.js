import '../../elements/index.ts';
import { convergeReference, directLightError, LIGHT_SCENES } from '../support/light-error.js';

export default async function () {
  const rows = [];
  for (const [name, limit] of Object.entries({ cornell: 2, doorway: 6 })) {
    const percent = 100 * (await directLightError(document.body, name));
    rows.push({
      work: `Direct light error on ${name}, against a path tracer`,
      ours: `${percent.toFixed(2)}%`,
      target: `at most ${limit}%`,
      met: percent <= limit,
    });
  }
  for (const name of LIGHT_SCENES) {
    const { error, steps, seconds } = await convergeReference(document.body, name, 0.02, 400);
    rows.push({
      work: `Light error of the reference view on ${name}`,
      ours: `${(100 * error).toFixed(2)}% after ${steps} steps, ${seconds.toFixed(1)} s`,
      target: 'reaches 2%',
      met: error <= 0.02,
    });
  }
  return rows;
}
