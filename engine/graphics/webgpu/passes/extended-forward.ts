import { extendMaterial } from './extended/extended-material.ts';
import base from './forward.wgsl';

/** An extension may call whatever forward.wgsl declares, so it is never laid over the plain shader. */
export const extendForward: typeof extendMaterial = (...request) => ({ ...extendMaterial(...request), base });
