export { build } from './build';
export { setFilter, setOutput, trace } from './trace';
