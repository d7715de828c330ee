import { checkEnergy, checkLeaks, checkResponse } from './physical-checks.js';

for (const tracer of ['triangles', 'sdf']) {
  describe(`bounced light through ${tracer}`, () => {
    checkLeaks(tracer, 2);
    checkEnergy(tracer);
    checkResponse(tracer);
  });
}
