// Usage: npm run bench [-- NAME ...], where a NAME is part of a file's name in test/bench/.
// A benchmark's default export returns rows of { work, ours, peer, result, target, met }.
// `.bench.js` files run in a page of their own; `.bench.mjs` files run in Node and are given { browser, origin }.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { withBrowser } from './tooling/open-browser.mjs';
import { ROOT } from './tooling/paths.mjs';

const folder = join(ROOT, 'test/bench');
const names = process.argv.slice(2);
const files = readdirSync(folder)
  .filter((file) => /\.bench\.m?js$/.test(file) && (!names.length || names.some((name) => file.includes(name))))
  .sort();

async function inPage({ browser, origin }, work, ...args) {
  const page = await browser.newPage();
  page.on('console', (message) => console.log(`  ${message.text()}`));
  page.on('pageerror', (error) => console.log(`  uncaught: ${error.message}`));
  await page.goto(`${origin}/test/support/blank.html`);
  const { MEEP_MODELS, MEEP_SIZE } = process.env;
  await page.evaluate((given) => void Object.assign(globalThis, given), {
    MEEP_MODELS: Boolean(MEEP_MODELS),
    MEEP_SIZE,
  });
  return page.evaluate(work, ...args).finally(() => page.close());
}

await withBrowser(async (session) => {
  const adapter = await inPage(session, async () => (await import('/test/bench/adapter.js')).describeAdapter());
  console.log(`${await session.browser.version()}, ${cpus().length} x ${cpus()[0]?.model}, GPU: ${adapter}`);

  for (const file of files) {
    console.log(`\n${file}`);
    const rows = file.endsWith('.mjs')
      ? await (await import(pathToFileURL(join(folder, file)))).default(session)
      : await inPage(session, async (url) => (await import(url)).default(), `/test/bench/${file}`);
    for (const { work, ours, peer, result, target, met, skipped } of rows) {
      console.log(`  ${work}`);
      if (skipped) console.log(`    skipped: ${skipped}`);
      else console.log(`    ${[`ours ${ours}`, peer, result].filter(Boolean).join(' | ')}`);
      if (target) console.log(`    ${met ? 'met' : 'MISSED'}: ${target}`);
      if (target && !met) process.exitCode = 1;
    }
  }
});
