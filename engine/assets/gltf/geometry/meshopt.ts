/** A script that adds meshopt to the geometry worker. */
export { default } from './meshopt.worker.ts?bundle';
