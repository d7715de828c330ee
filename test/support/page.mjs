// For the tests that drive a whole page from Node.
import { refuseUnusedOverrides } from './webkit-rule.js';

/** From its next navigation, the page refuses pipelines as an older Safari does. */
export const imposeWebKitRule = (page) => page.evaluateOnNewDocument(refuseUnusedOverrides);

/** Under `MEEP_RENDERER=webgl2`, or if asked, takes WebGPU from all that the page loads from now on. */
export const chooseBackEnd = (page, renderer = process.env.MEEP_RENDERER) =>
  renderer === 'webgl2' && page.evaluateOnNewDocument(() => delete Navigator.prototype.gpu);

/** Returns a list that fills with the page's uncaught errors, its console's errors and warnings, and WebKit's refusals. */
export function collectProblems(page) {
  // Commands reach the browser in order, so this is in place before the caller's navigation.
  imposeWebKitRule(page).catch(() => undefined);
  const problems = [];
  page.on('pageerror', (error) => problems.push(`uncaught: ${error.message}`));
  page.on('console', (message) => {
    // The browser asks for an icon by itself, which is no fault of the page.
    if (message.location().url?.endsWith('/favicon.ico')) return;
    if (['error', 'warn'].includes(message.type())) problems.push(message.text());
  });
  return problems;
}

/** Of the page's scene once it is ready: how many clearly different colours it shows, and the sum of its pixels. */
export const pictureSummary = (page) =>
  page.$eval('meep-scene', async (scene) => {
    await scene.ready;
    await scene.step();
    const { data } = await scene.capture();
    const colors = new Set();
    const level = (value) => Math.round(Math.sqrt(value) * 24);
    for (let at = 0; at < data.length; at += 4)
      colors.add(`${level(data[at])} ${level(data[at + 1])} ${level(data[at + 2])}`);
    return { colors: colors.size, sum: data.reduce((sum, value) => sum + value, 0) };
  });
