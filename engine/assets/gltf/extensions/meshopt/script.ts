/** A script that adds meshopt to the geometry worker. */
export { default } from './decoder.worker.ts?bundle';
