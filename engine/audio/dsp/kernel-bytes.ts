import { decodeHex } from '../../core/inlined.ts';
import assembly from './assembly/kernel.ts?assembly';

/** The compiled kernel. A worklet has no `atob`, so it is handed these bytes. */
export const kernelBytes = (): Uint8Array<ArrayBuffer> => decodeHex(assembly);
