import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { chooseBackEnd, collectProblems } from '../support/page.mjs';

/** From the start to the clock, as x and z. A third item names the door that is straight ahead. */
export const ROUTE = [
  [2, -1.5, '#parlour-door'],
  [2, -14.5],
  [-1, -17.8, '#cave-door'],
  [-1, -28],
  [0.5, -35],
  [0.5, -82],
];

/** Runs `work(page, problems)` with the demo open, small and paused: a software adapter takes a while over a frame. */
export const withDemo = (work, { bounces = false, renderer } = {}) =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.setViewport({ width: 256, height: 192 });
    await chooseBackEnd(page, renderer);
    await page.goto(`${origin}/stories/pages/demo.html`);
    const pause = (scene, bounces) => {
      scene.paused = true;
      // A step traces the whole ray budget, and a walk takes a thousand.
      if (!bounces) scene.querySelector('probe-gi').remove();
      return scene.ready;
    };
    await page.$eval('meep-scene', pause, bounces);
    await work(page, problems);
  });
