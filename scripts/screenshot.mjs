// Usage: node scripts/screenshot.mjs WIDTHxHEIGHT PAGE OUT.png [PAGE OUT.png ...]
// Each PAGE is a path from the project's root. The picture is taken once its scenes are ready and drawn.
import { withBrowser } from './tooling/open-browser.mjs';

const [size, ...pairs] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number);

await withBrowser(async ({ browser, origin }) => {
  const page = await browser.newPage();
  page.on('console', (message) => console.log(`${message.type()}: ${message.text()}`));
  page.on('pageerror', (error) => console.log(`uncaught: ${error.stack}`));
  await page.setViewport({ width, height });
  for (let i = 0; i < pairs.length; i += 2) {
    await page.goto(new URL(pairs[i], origin).href, { waitUntil: 'networkidle0', timeout: 120_000 });
    await page.$$eval('meep-scene', (scenes) =>
      Promise.all(scenes.map((scene) => scene.ready.then(() => scene.step()))),
    );
    await page.screenshot({ path: pairs[i + 1] });
  }
});
