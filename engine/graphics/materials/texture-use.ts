// One image may be uploaded in several forms, since the right mipmaps depend on what a material does with it.
import type { Material } from './material.ts';
import type { TextureImage, TextureUse } from './texture.ts';

/** Cutoffs are told apart to this many steps, so that one which is animated does not make mipmaps in every frame. */
const CUTOFF_STEPS = 100;
/** An image is searched for clear parts at this size. It is odd, so that no regular pattern falls in step with it. */
const PROBE_SIDE = 127;

const forms = new WeakMap<TextureImage, WeakMap<TextureImage, Map<number, TextureImage>>>();
const opaque = new WeakMap<TextureImage, boolean>();

/** The same pixels, marked for a use. An equal use gives the same object, so that it is uploaded once. */
export function usedAs(image: TextureImage, use: TextureUse): TextureImage {
  const [other, cutoff] = use.kind === 'roughness' ? [use.replaces ?? image, -1] : [image, use.cutoff];
  const byOther = forms.get(image) ?? new WeakMap<TextureImage, Map<number, TextureImage>>();
  const byCutoff = byOther.get(other) ?? new Map<number, TextureImage>();
  const form = byCutoff.get(cutoff) ?? { ...image, use };
  forms.set(image, byOther.set(other, byCutoff.set(cutoff, form)));
  return form;
}

function hasClearParts(image: TextureImage): boolean {
  const isClear = (byte: number, at: number): boolean => at % 4 === 3 && byte < 255;
  if (image.kind === 'levels')
    return image.format === 'rgba8unorm' ? image.levels[0].some(isClear) : Boolean(image.alpha);
  const canvas = new OffscreenCanvas(PROBE_SIDE, PROBE_SIDE);
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'medium';
  pen.drawImage(image.bitmap, 0, 0, PROBE_SIDE, PROBE_SIDE);
  return pen.getImageData(0, 0, PROBE_SIDE, PROBE_SIDE).data.some(isClear);
}

/** What its colour map's image is used for, if that calls for mipmaps of its own. */
function colorUse({ alphaMode, alphaCutoff, opacity }: Material, image: TextureImage): TextureUse | null {
  const cutoff = alphaMode === 'mask' ? alphaCutoff / opacity : 0;
  // Any other mask keeps all or nothing. A blended surface gains too little to be worth unpacking compressed blocks.
  const gains = alphaMode === 'mask' ? cutoff > 0 && cutoff <= 1 : image.kind === 'bitmap' || image.levels.length === 1;
  if (alphaMode === 'opaque' || !gains) return null;
  const { width, height } = image.kind === 'bitmap' ? image.bitmap : image;
  if (!opaque.has(image)) opaque.set(image, width * height < 2 || !hasClearParts(image));
  if (opaque.get(image)) return null;
  // The least cutoff keeps every texel that is not wholly clear.
  return { kind: 'color', cutoff: cutoff && (Math.round(cutoff * CUTOFF_STEPS) / CUTOFF_STEPS || 1 / 512) };
}

/** The material with its colour map marked for its alpha mode. Where that needs no mark, it is the same object. */
export function withColorUse(material: Material): Material {
  const { colorMap, emissiveMap } = material;
  const use = colorMap && !colorMap.image.use && colorUse(material, colorMap.image);
  if (!use) return material;
  const image = usedAs(colorMap.image, use);
  const glow = emissiveMap?.image === colorMap.image && { emissiveMap: { ...emissiveMap, image } };
  return { ...material, colorMap: { ...colorMap, image }, ...glow };
}
