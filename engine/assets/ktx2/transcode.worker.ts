import { decodeBase64 } from '../../core/inlined.ts';
import { clamp } from '../../core/scalar.ts';
import { MAX_TEXTURE_SIZE, type LevelFormat, type TextureImage } from '../../graphics/materials/texture.ts';
import { ALPHA_SIDE, alphaPlane } from '../../graphics/materials/texture-alpha.ts';
import { serveJobs } from '../../core/workers/serve.ts';

export interface TranscodeJob {
  readonly file: Uint8Array;
  /** What the GPU can sample, if anything. */
  readonly blockFormat: LevelFormat | null;
  readonly wasmBase64: string;
}

interface Ktx2File {
  isValid(): boolean;
  getWidth(): number;
  getHeight(): number;
  getLevels(): number;
  getHasAlpha(): boolean;
  startTranscoding(): boolean;
  getImageTranscodedSizeInBytes(level: number, layer: number, face: number, format: number): number;
  transcodeImage(
    out: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    alphaForOpaqueFormats: number,
    channel0: number,
    channel1: number,
  ): boolean;
  close(): void;
  delete(): void;
}

interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

/** Defined by the transcoder's own script, which runs ahead of this one. */
declare const BASIS: (options: { wasmBinary: Uint8Array }) => Promise<Basis>;

/** Basis Universal's `transcoder_texture_format`. */
const FORMAT_CODES: Record<LevelFormat, number> = {
  'etc2-rgba8unorm': 1,
  'bc7-rgba-unorm': 6,
  'astc-4x4-unorm': 10,
  rgba8unorm: 13,
};

let basis: Basis | undefined;

serveJobs(async ({ file, blockFormat, wasmBase64 }: TranscodeJob): Promise<TextureImage> => {
  if (!basis) {
    basis = await BASIS({ wasmBinary: decodeBase64(wasmBase64) });
    basis.initializeBasis();
  }
  const texture = new basis.KTX2File(file);
  try {
    return transcode(texture, blockFormat);
  } finally {
    texture.close();
    texture.delete();
  }
});

function transcode(texture: Ktx2File, blockFormat: LevelFormat | null): TextureImage {
  const unreadable = new Error('it is a KTX2 texture, but damaged, cut short, or neither ETC1S nor UASTC');
  if (!texture.isValid() || !texture.startTranscoding()) throw unreadable;

  const longest = Math.max(texture.getWidth(), texture.getHeight());
  const first = Math.max(0, Math.ceil(Math.log2(longest / MAX_TEXTURE_SIZE)));
  const count = texture.getLevels() - first;
  if (count < 1) throw new Error(`it is ${longest} pixels long, over the limit of ${MAX_TEXTURE_SIZE} without mipmaps`);
  const [width, height] = [texture.getWidth(), texture.getHeight()].map((side) => Math.max(1, side >> first));

  // WebGPU takes only whole blocks, and cannot make the mipmaps of a compressed image.
  const format = (width % 4 === 0 && height % 4 === 0 && count > 1 && blockFormat) || 'rgba8unorm';
  const levelAs = (code: number, index: number): Uint8Array => {
    const level = new Uint8Array(texture.getImageTranscodedSizeInBytes(first + index, 0, 0, code));
    if (!texture.transcodeImage(level, first + index, 0, 0, code, 0, -1, -1)) throw unreadable;
    return level;
  };
  const levels = Array.from({ length: count }, (_, index) => levelAs(FORMAT_CODES[format], index));
  const image = { kind: 'levels', format, width, height, levels } as const;
  if (format === 'rgba8unorm' || !texture.getHasAlpha()) return image;
  const small = clamp(Math.ceil(Math.log2(Math.max(width, height) / ALPHA_SIDE)), 0, count - 1);
  const alpha = alphaPlane(levelAs(FORMAT_CODES.rgba8unorm, small), width >> small || 1, height >> small || 1);
  return { ...image, alpha };
}
