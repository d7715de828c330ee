// Pieces of SVG, as text.
export const [CREAM, RUST, OCHRE, TEAL, NAVY] = ['#efe3cc', '#bb5f38', '#dba23f', '#356a6c', '#2f4058'];

export const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join('');

export const svg = (width, height, ...body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${body.join('')}</svg>\n`.replace(
    /\d+\.\d{3,}/g,
    (number) => Number(number).toFixed(1),
  );

export const rect = (x, y, width, height, fill) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;
export const circle = (x, y, radius, fill) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
export const path = (outline, fill) => `<path d="${outline}" fill="${fill}"/>`;
export const stroke = (outline, color, width) =>
  `<path d="${outline}" fill="none" stroke="${color}" stroke-width="${width}"/>`;
export const diamond = (x, y, size, fill) =>
  path(`M${x} ${y - size}l${size} ${size}-${size} ${size}-${size}-${size}z`, fill);
