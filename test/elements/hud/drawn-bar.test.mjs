import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../../support/page.mjs';

const PLAIN = '--meep-bar-fill: white; --meep-bar-notch: black; --meep-bar-radius: 0; --meep-bar-frame: none';

/** Shows one bar on blue, and returns the red of the screen's pixels, row by row. */
async function draw(page, attributes, style, deviceScaleFactor = 1) {
  await page.setViewport({ width: 440, height: 40, deviceScaleFactor });
  await page.evaluate(
    async (markup) => {
      document.body.style = 'margin: 0; background: blue';
      if (markup) document.body.innerHTML = markup;
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    },
    attributes &&
      `<segmented-resource-bar ${attributes} style="height: 20px; ${PLAIN}; ${style}"></segmented-resource-bar>`,
  );
  return page.evaluate(
    async (picture) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      const row = (y) => [...context.getImageData(0, y, image.width, 1).data].filter((_, i) => i % 4 === 0);
      return Array.from({ length: image.height }, (_, y) => row(y));
    },
    await page.screenshot({ encoding: 'base64' }),
  );
}

/** The runs of pixels between the first and the last white one that are not white. */
function notchesOf(rows, y = 3) {
  const row = rows[y];
  const notches = [];
  for (let x = row.indexOf(255); x < row.lastIndexOf(255); x++) {
    if (row[x] === 255) continue;
    if (row[x - 1] === 255) notches.push({ x, shades: [], ink: 0 });
    notches.at(-1).shades.push(row[x]);
    for (const each of rows.slice(0, rows.length / 2)) notches.at(-1).ink += 255 - each[x];
  }
  return notches.map((notch) => ({ ...notch, middle: notch.x + notch.shades.length / 2 }));
}

test('a bar as it is drawn', (t) =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(`${origin}/test/support/blank.html`);
    await page.evaluate(async () => {
      const { attachInternals } = HTMLElement.prototype;
      HTMLElement.prototype.attachInternals = function () {
        return (window.internals = attachInternals.call(this));
      };
      await import('/dist/cdn/segmented-resource-bar.js');
    });

    await t.test('has crisp, even notches at any width and pixel ratio', async () => {
      for (const [width, ratio] of [
        [400, 1],
        [333, 1],
        [217.4, 1.25],
        [301, 1.5],
        [389.7, 2],
        [190, 3],
      ]) {
        const rows = await draw(page, 'value="370" max="370"', `width: ${width}px; margin-left: 3.3px`, ratio);
        const notches = notchesOf(rows);
        const gaps = notches.slice(1).map(({ middle }, i) => middle - notches[i].middle);
        const name = `${width} px at ${ratio}`;
        assert.equal(notches.length, 36, name);
        assert.ok(Math.max(...gaps) - Math.min(...gaps) <= 1, `${name}: ${gaps}`);
        assert.ok(Math.abs(notches[19].middle - (3.3 + (width * 200) / 370) * ratio) <= 1.5, name);
        // Blurring would make more shades than the two tiers have.
        assert.equal(new Set(notches.flatMap(({ shades }) => shades)).size, 2, name);
        assert.ok(notches[9].ink > 1.5 * notches[8].ink, name);
      }
    });

    await t.test('drops a tier whose notches would be under 4 px apart, also on a resize', async () => {
      assert.equal(notchesOf(await draw(page, 'value="1000" max="1000"', 'width: 400px')).length, 99);
      await page.$eval('segmented-resource-bar', (bar) => (bar.style.width = '399px'));
      assert.equal(notchesOf(await draw(page)).length, 9);
      const inks = notchesOf(await draw(page, 'value="12000" max="12000" tiers="10000 200 1000"', 'width: 400px'));
      assert.ok(inks[49].ink > inks[4].ink && inks[4].ink > inks[0].ink);
      assert.equal(notchesOf(await draw(page, 'value="1e12" max="1e12"', 'width: 400px')).length, 0);
    });

    await t.test('counts its notches from the right once the text runs so', async () => {
      const first = async (...args) => notchesOf(await draw(page, ...args))[0].x;
      assert.equal(await first('value="25" max="25"', 'width: 250px'), 100);
      await page.$eval('segmented-resource-bar', (bar) => (bar.style.direction = 'rtl'));
      assert.equal(await first(), 49);
    });

    await t.test('has cells with gaps that the page shows through', async () => {
      const [, , , row] = await draw(page, 'value="62.5" cells="4"', 'width: 400px; --meep-bar-gap: 8px');
      const runs = row.map((red) => (red > 128 ? 'F' : red > 20 ? 't' : '_')).join('');
      // The edge of a gap may be softened by a pixel.
      assert.match(runs, /^(F{94}.?_{7,8}){2}F{47}t{47,48}_{7,8}t{94}_+$/);
    });

    await t.test('shows a pixel of the least value, and stripes when low', async () => {
      const low = '--meep-bar-low: white; --meep-bar-radius: 3px; width: 400px';
      assert.ok((await draw(page, 'value="1" max="1e9"', low))[10][0] > 150);
      assert.ok(new Set((await draw(page, 'value="20" tiers="none"', low))[10].slice(5, 70)).size > 1);
    });

    await t.test('is a meter with a name and a value text', async () => {
      await draw(page, 'label="Health" value="64" max="1000" shield="5" show-value', '');
      const { nodes } = await (await page.createCDPSession()).send('Accessibility.getFullAXTree');
      const shown = nodes.filter(({ ignored, role }) => !ignored && !/Root|generic/.test(role.value));
      assert.deepEqual(
        shown.map(({ role, name, value }) => [role.value, name.value, value?.value]),
        [['meter', 'Health', 64]],
      );
      // The protocol leaves the value text of every meter empty.
      assert.equal(await page.evaluate(() => window.internals.ariaValueText), '64 of 1000, shield 5, low');
    });

    await t.test('honours reduced motion and forced colours', async () => {
      const features = [
        { name: 'prefers-reduced-motion', value: 'reduce' },
        { name: 'forced-colors', value: 'active' },
      ];
      await (await page.createCDPSession()).send('Emulation.setEmulatedMedia', { features });
      const [, , , row] = await draw(page, 'value="50" tiers="none"', 'width: 400px');
      assert.ok(Math.abs(row[100] - row[300]) > 100, `${row[100]} ${row[300]}`);
      const width = await page.$eval('segmented-resource-bar', (bar) => {
        bar.value = 100;
        return bar.shadowRoot.querySelector('[part=fill]').offsetWidth;
      });
      assert.equal(width, 400);
    });

    assert.deepEqual(
      requests.filter((url) => /engine\/(?!core)/.test(url)),
      [],
    );
    assert.deepEqual(problems, []);
  }));
