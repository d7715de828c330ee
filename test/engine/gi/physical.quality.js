import { checkEnergy, checkLeaks, checkResponse } from './physical-checks.js';

describe('bounced light through triangles', () => {
  checkLeaks('triangles', 3);
  checkEnergy('triangles');
  checkResponse('triangles');
});
