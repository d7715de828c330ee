// The offsets of ../records.ts in bytes, as the kernel's loads and stores take them.
import * as records from '../records';

export const SURFACE_BYTES = records.SURFACE_FLOATS * 4;
export const SURFACE_SCATTERING = records.SURFACE_SCATTERING * 4;
export const SURFACE_MARGIN = records.SURFACE_MARGIN * 4;

export const RETURNED = records.RETURNED * 4;
export const STRIKING = records.STRIKING * 4;
export const TRAVELLING = records.TRAVELLING * 4;
export const FIRST = records.FIRST * 4;
export const ALIVE = records.ALIVE * 4;
export const AIMED = records.AIMED * 4;
export const REFLECTED = records.REFLECTED * 4;
export const COUNTS = records.COUNTS * 4;
