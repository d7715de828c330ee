/** A scene's picture as it is shown, in bytes. */
export async function shownPicture(scene) {
  const bitmap = await createImageBitmap(await scene.toBlob());
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

/** The share of its pixels that are pure white. */
export function whiteShare({ data }) {
  let white = 0;
  for (let at = 0; at < data.length; at += 4) white += Math.min(data[at], data[at + 1], data[at + 2]) >= 254;
  return white / (data.length / 4);
}

/** The four values of a picture or a capture at a place given as fractions of its width and height. */
export function pixelAt({ width, height, data }, x = 0.5, y = 0.5) {
  const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
  return [...data.subarray(at, at + 4)];
}

/** All its pixels, as lists of four values. */
export const pixelsOf = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 4)]);
