import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { decoders } from '../../geometry/decoders.ts';

decoders.meshopt = MeshoptDecoder.ready.then(() => (bytes, { count, byteStride, mode, filter }) => {
  const unpacked = new Uint8Array(count * byteStride);
  MeshoptDecoder.decodeGltfBuffer(unpacked, count, byteStride, bytes, mode, filter);
  return unpacked;
});
// The job that awaits it reports a failure.
decoders.meshopt.catch(() => {});
