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
