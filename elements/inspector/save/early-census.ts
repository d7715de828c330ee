// The script that scripts/server/early-census.mjs puts before a page's own.
import { takeCensus } from './census.ts';

takeCensus(true);
document.currentScript?.remove();
