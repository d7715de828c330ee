export { build } from './build';
export { rayAddress, setOutput, trace } from './trace';
