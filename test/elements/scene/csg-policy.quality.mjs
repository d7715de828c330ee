// A page under a content security policy, which takes the kit from another origin.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { bundle } from '../../../scripts/tooling/inline.mjs';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { ROOT } from '../../../scripts/tooling/paths.mjs';
import { collectProblems } from '../../support/page.mjs';

const SCENE = `<meep-scene paused><meep-csg>
  <meep-box size="10"></meep-box><meep-box operation="subtract" size="4"></meep-box>
</meep-csg></meep-scene>`;

test('<meep-csg> under a policy', async (suite) => {
  const kit = await bundle(join(ROOT, 'elements/index.ts'), { format: 'esm' });
  const serve = (context, next) => {
    const kitOrigin = `http://${context.host.replace('localhost', '127.0.0.1')}`;
    if (context.path === '/kit.js') {
      context.set('access-control-allow-origin', '*');
      return void Object.assign(context, { type: 'js', body: kit });
    }
    if (context.path !== '/page.html') return next();
    const policy = `script-src ${kitOrigin} 'wasm-unsafe-eval'; connect-src 'none'; worker-src ${context.query.workers}`;
    context.set('content-security-policy', policy);
    context.type = 'html';
    context.body = `<!doctype html>${SCENE}<script type="module" src="${kitOrigin}/kit.js"></script>`;
  };

  await withBrowser(
    async ({ browser, origin }) => {
      const open = async (workers) => {
        const page = await browser.newPage();
        const problems = collectProblems(page);
        await page.goto(`${origin.replace('127.0.0.1', 'localhost')}/page.html?workers=${workers}`);
        const distance = await page.$eval('meep-scene', (scene) =>
          scene.ready.then(() => scene.raycast('0 0 0', '1 0 0')?.distance),
        );
        await page.close();
        return { distance, problems };
      };
      await suite.test('carves without eval or a request of its own', async () => {
        assert.deepEqual(await open('blob:'), { distance: 2, problems: [] });
      });
      await suite.test('names the cause where workers are forbidden', async () => {
        assert.match((await open("'none'")).problems.join('\n'), /<meep-csg> could not be built: .*worker-src blob:/);
      });
    },
    { middleware: [serve] },
  );
});
