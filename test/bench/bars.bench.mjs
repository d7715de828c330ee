const COUNT = 500;
const FRAMES = 24;
const ROUNDS = 3;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** It runs in the page. Each value falls and rises, so there are ghosts and easing throughout. */
async function changeEveryFrame(frames) {
  const bars = [...document.body.children];
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    bars.forEach((bar, i) => (bar.value = Math.round(500 + 450 * Math.sin(frame / 12 + i))));
  }
}

/** Milliseconds of the main thread a frame, style, layout and paint included, and of script in a second at rest. */
async function measure({ browser, origin }, tag) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(`${origin}/test/support/blank.html`);
  await page.evaluate(async (markup) => {
    await import('/dist/cdn/segmented-resource-bar.js');
    document.body.style = 'display: grid; grid-template-columns: repeat(10, 1fr); gap: 2px; margin: 0';
    document.body.innerHTML = markup;
  }, `<${tag} max="1000" value="500" style="width: 120px; height: 14px"></${tag}>`.repeat(COUNT));
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async (name, work) => {
    const read = async () => (await session.send('Performance.getMetrics')).metrics.find((m) => m.name === name).value;
    const before = await read();
    await work();
    return 1000 * ((await read()) - before);
  };
  const second = () => new Promise((resolve) => setTimeout(resolve, 1000));
  await page.evaluate(changeEveryFrame, 8);
  const frame = (await spent('TaskDuration', () => page.evaluate(changeEveryFrame, FRAMES))) / FRAMES;
  await second().then(second);
  const rest = await spent('ScriptDuration', second);
  await page.close();
  return { frame, rest };
}

export default async function (session) {
  const runs = [];
  for (let round = 0; round < ROUNDS; round++)
    runs.push([await measure(session, 'segmented-resource-bar'), await measure(session, 'meter')]);
  const [ours, native] = [0, 1].map((which) => median(runs.map((run) => run[which].frame)));
  const rest = Math.max(...runs.map(([{ rest }]) => rest));
  return [
    {
      work: `Main-thread time a frame, ${COUNT} bars that all change`,
      ours: `${ours.toFixed(1)} ms`,
      peer: `<meter> ${native.toFixed(1)} ms`,
      result: `${(ours / native).toFixed(2)} times`,
      target: 'at most 2 times',
      met: ours <= 2 * native,
    },
    { work: 'Script time in a second at rest', ours: `${rest.toFixed(2)} ms`, target: 'none', met: rest === 0 },
  ];
}
