import { circle, CREAM, diamond, NAVY, OCHRE, path, rect, RUST, stroke, svg, TEAL, times } from './drawing.mjs';
import { seeded } from './random.mjs';

function floorboards() {
  const between = seeded(1);
  const [side, width] = [1536, 38.4];
  const column = (index) => {
    let [boards, grain] = ['', ''];
    for (let y = between(-400, 0); y < side;) {
      const length = between(300, 520);
      boards += rect(index * width, y, width - 0.9, length - 1, `hsl(${between(29, 33)} 44% ${between(52, 61)}%)`);
      grain += times(3, () => `M${index * width + between(4, 34)} ${y}q${between(-7, 7)} ${length / 2} 0 ${length}`);
      y += length;
    }
    return boards + stroke(grain, '#5a301018', 1.6);
  };
  return svg(side, side, rect(0, 0, side, side, '#6d4a2c'), times(side / width, column));
}

function tiles(rows = 12) {
  const between = seeded(4);
  const tile = (index) => {
    const [x, y] = [index % 24, Math.floor(index / 24)];
    const fill = (x + y) % 2 ? `hsl(17 46% ${between(47, 54)}%)` : `hsl(38 42% ${between(82, 87)}%)`;
    return rect(x * 64 + 1, y * 64 + 1, 62, 62, fill);
  };
  return svg(1536, rows * 64, rect(0, 0, 1536, rows * 64, '#b9a68c'), times(24 * rows, tile));
}

function rug() {
  const motif = (index) => {
    const [x, y] = [170 + (index % 7) * 114, 156 + Math.floor(index / 7) * 114];
    return diamond(x, y, 50, CREAM) + diamond(x, y, 43, NAVY) + diamond(x, y, 20, index % 2 ? OCHRE : RUST);
  };
  const border = (inset, fill) => rect(inset, inset, 1024 - 2 * inset, 768 - 2 * inset, fill);
  const studs = times(24, (i) => diamond(52 + i * 40, 45, 11, CREAM) + diamond(52 + i * 40, 723, 11, CREAM));
  return svg(
    1024,
    768,
    border(0, CREAM),
    border(18, RUST),
    border(72, CREAM),
    border(80, TEAL),
    studs,
    times(35, motif),
  );
}

const hills = () =>
  svg(
    768,
    480,
    rect(0, 0, 768, 480, '#f8f2e6'),
    rect(40, 40, 688, 400, '#f0d3a8'),
    circle(500, 190, 78, RUST),
    path('M40 270Q180 150 340 260T728 250V440H40z', OCHRE),
    path('M40 350Q250 370 430 290T728 330V440H40z', '#8aa088'),
    path('M40 330Q170 290 360 380T728 390V440H40z', NAVY),
  );

const arches = () =>
  svg(
    480,
    640,
    rect(0, 0, 480, 640, '#f8f2e6'),
    rect(40, 40, 400, 560, CREAM),
    times(4, (i) =>
      stroke(`M${100 + i * 36} 560V360a1 1 0 0 1 ${280 - i * 72} 0V560`, [RUST, OCHRE, TEAL, NAVY][i], 26),
    ),
    circle(330, 130, 42, OCHRE),
  );

function dial() {
  const mark = (minute) => {
    const line =
      minute % 5 ? stroke('M256 26v14', '#2b211c', 3) : stroke('M256 26v56', '#2b211c', minute % 15 ? 8 : 16);
    return `<g transform="rotate(${minute * 6} 256 256)">${line}</g>`;
  };
  return svg(512, 512, circle(256, 256, 254, '#f8f0dc'), circle(256, 256, 130, '#ecdcb8'), times(60, mark));
}

const chequer = () => svg(256, 256, rect(0, 0, 256, 256, '#fbf7ee'), path('M0 0h128v256h128V128H0z', '#1f3538'));

export const PICTURES = { floorboards, tiles, 'kitchen-floor': () => tiles(21), rug, hills, arches, dial, chequer };
