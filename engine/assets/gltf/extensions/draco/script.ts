// Despite its name, this script also runs in browsers.
import decoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js?text';
import start from './decoder.worker.ts?bundle';

/** A script that adds Draco to the geometry worker. */
export default `${decoder};\n${start}`;
