import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?base64';
import { decodeBase64 } from '../../../core/inlined.ts';
import { decoders } from './decoders.ts';

/** Defined by the decoder's own script, which runs ahead of this one. */
declare const DracoDecoderModule: (options: { wasmBinary: Uint8Array }) => Promise<unknown>;

decoders.draco = DracoDecoderModule({ wasmBinary: decodeBase64(wasm) });
