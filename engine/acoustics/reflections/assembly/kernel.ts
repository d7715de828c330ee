export { build, rayAddress, setOutput, trace } from '../../../rays/assembly/kernel';
export { follow, setProbe, setSurfaces } from './energy';
