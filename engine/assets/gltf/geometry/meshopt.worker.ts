import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { decoders } from './decoders.ts';

decoders.meshopt = MeshoptDecoder.ready.then(() => MeshoptDecoder);
