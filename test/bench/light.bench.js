import '../../elements/index.ts';
import { directLightError } from '../support/light-error.js';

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
  return rows;
}
