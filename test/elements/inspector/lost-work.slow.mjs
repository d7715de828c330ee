import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { savePages } from '../../../scripts/tooling/save-pages.mjs';
import { serveFolder } from '../../../scripts/tooling/server-plugin.mjs';
import { downloaded, openPage } from './driving.mjs';

/** A metre at z = 0 is 40 pixels, and the origin is at 480, 400. The script runs before the kit does. */
const pageOf = (tags, script) => `<!doctype html>
<meta charset="utf-8"><link rel="icon" href="data:,">
<script type="module" src="/dist/cdn/meep-elements.js"></script>
<meep-scene view="normals" style="position: fixed; left: 320px; top: 280px; width: 320px; height: 240px">
  <meep-camera position="0 0 30" look-at="0 0 0" fov="11.421"></meep-camera>
  ${tags}
  <meep-inspector></meep-inspector>
</meep-scene>
<script>const all = (selector) => [...document.querySelectorAll(selector)]; ${script}</script>`;

const SHUFFLED = pageOf(
  `<meep-group position="-3 0 0"><meep-box size="0.5"></meep-box></meep-group>
  <meep-group position="-2 0 0"><meep-box size="0.5"></meep-box></meep-group>
  <meep-sphere></meep-sphere><meep-sphere></meep-sphere>
  <meep-capsule position="2 0 0" color="red"></meep-capsule>
  <meep-cylinder id="post" position="3 0 0"></meep-cylinder>
  <meep-plane position="0 2 0"></meep-plane>`,
  `for (const name of ['meep-group', 'meep-sphere']) all(name)[0].before(all(name)[1]);
  all('meep-capsule')[0].outerHTML = '<meep-capsule position="2 0 0" color="blue"></meep-capsule>';
  all('meep-cylinder')[0].outerHTML += '';`,
);

const MOVED = pageOf(
  `<meep-box id="crate" position="0.33,  2.123456, -1" rotation="0 0 0.25turn"></meep-box>`,
  `crate.setAttribute('position', '0.33 0 0'); crate.rotation = [0, 0, 0]; crate.scale = 2;`,
);

test("the inspector's edits are neither misplaced nor lost", async (suite) => {
  const [folder, downloads] = ['pages', 'downloads'].map((name) => mkdtempSync(join(tmpdir(), `meep-${name}-`)));
  suite.after(() => [folder, downloads].forEach((path) => rmSync(path, { recursive: true })));
  const file = join(folder, 'level.html');
  const onDisk = () => readFileSync(file, 'utf8');
  const download = async () => String(await downloaded(join(downloads, 'level.html')));
  /** While it is set, the server drops the requests whose paths it matches. */
  let dropped = null;
  const drop = (context, next) => (dropped?.test(context.path) ? context.req.socket.destroy() : next());
  const middleware = [drop, serveFolder('/plain/', folder), savePages(folder), serveFolder('/', folder)];

  const work = async ({ browser: whole, origin }) => {
    const browser = await whole.createBrowserContext({
      downloadBehavior: { policy: 'allow', downloadPath: downloads },
    });
    await browser.overridePermissions(origin, ['clipboard-read', 'clipboard-sanitized-write']);

    async function open(context, source, path = '', beforeOpening) {
      writeFileSync(file, source);
      const opened = await openPage(browser, `${origin}${path}/level.html`, beforeOpening);
      const { page } = opened;
      context.after(() => page.close());
      const select = async (name) => {
        await page.$eval(
          'meep-inspector',
          ({ shadowRoot }, name) => {
            [...shadowRoot.querySelectorAll('[role=treeitem]')].find((row) => row.textContent.includes(name)).click();
          },
          name,
        );
      };
      /** Gives the first tag of each name a roughness. */
      const edit = async (...names) => {
        for (const name of names) {
          await select(name);
          await page.type('meep-inspector >>> input[name=roughness]', '0.25\n');
        }
      };
      /** Resolves to whether the browser asks first. It then stays. */
      const asksToReload = () =>
        new Promise((resolve) => {
          page.once('dialog', (dialog) => dialog.dismiss().then(() => resolve(dialog.type() === 'beforeunload')));
          page.once('load', () => resolve(false));
          void page.evaluate(() => void setTimeout(() => location.reload()));
        });
      return { ...opened, select, edit, asksToReload };
    }

    const rough = (text, tag) => text.replace(new RegExp(`(${tag})(?=>)`), '$1 roughness="0.25"');
    const SECOND_BOX = '-2 0 0"><meep-box size="0.5"';

    await suite.test('each goes to its own tag, whatever a script did before the kit loaded or since', async (t) => {
      const replacePlane = () => void (document.querySelector('meep-plane').outerHTML += '');
      const { page, edit, press, status, problems, asksToReload } = await open(t, SHUFFLED, '', replacePlane);
      await edit('meep-box', 'meep-sphere', 'meep-capsule', 'meep-cylinder', 'meep-plane');
      await page.$eval('meep-group', (group) => group.parentNode.append(group));
      await press('Save');
      assert.match(
        await status('Saved'),
        /2 changed.*script, and so not saved:meep-capsulemeep-cylinder #postmeep-plane/,
      );
      assert.equal(onDisk(), rough(rough(SHUFFLED, SECOND_BOX), '</meep-sphere><meep-sphere'));
      assert.equal(await page.$$eval('script', ({ length }) => length), 2);
      await press('Copy');
      await status('Copied the markup of 3 tags');
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      assert.ok(copied.startsWith('<meep-capsule position="2 0 0" color="blue" roughness="0.25"></meep-capsule>'));
      assert.equal(await asksToReload(), true);
      assert.deepEqual(problems, []);
    });

    await suite.test('on another server, it leaves out what it cannot be sure of, and says why', async (t) => {
      const { edit, press, status } = await open(t, SHUFFLED, '/plain');
      await edit('meep-box', 'meep-sphere', 'meep-capsule');
      await press('Save');
      assert.match(await status('Downloaded'), /1 changed.*before the kit loaded.*an id:meep-spheremeep-capsule/);
      assert.equal(await download(), rough(SHUFFLED, SECOND_BOX));
    });

    await suite.test('by its handles', async (t) => {
      const { page, select, drag, press, status, written, edit, asksToReload, ready } = await open(t, MOVED);
      const saved = async (count) => {
        await press('Save');
        await status(`with ${count} changed`);
        await page.click('meep-inspector >>> .status button');
        return onDisk();
      };
      await select('meep-box');

      await t.test('a slip is no edit', async () => {
        for (const [key, x, y] of [
          ['3', 540, 400],
          ['3', 493, 400],
          ['2', 493 + 57, 400 - 57],
          ['1', 540, 400],
        ]) {
          await page.keyboard.press(key);
          await drag([x, y], [x + 1, y], [x + 2, y - 2]);
        }
        assert.equal(await written('#crate', 'position'), '0.33 0 0');
        await press('Save');
        await status('Nothing has been edited');
      });

      await t.test("a drag saves its own axis, and keeps the file's numbers for the others", async () => {
        await drag([540, 400], [567, 400]);
        assert.equal(await written('#crate', 'position'), '1 0 0');
        await page.keyboard.press('2');
        await drag([520 + 57, 400 - 57], [520 - 5, 400 - 80]);
        await press('Undo');
        assert.deepEqual(await page.$eval('#crate', ({ rotation }) => rotation), [0, 0, 0]);
        await page.keyboard.press('3');
        await drag([520, 350], [520, 325]);
        assert.equal(await written('#crate', 'scale'), '2 3 2');
        assert.equal(await saved(2), MOVED.replace('0.33,', '1,').replace('turn"', '$& scale="1 3 1"'));
        await press('Undo');
        await press('Undo');
        assert.equal(await saved(0), MOVED);
      });

      await t.test('they lie on the picture of a scene that is turned and shrunk', async () => {
        await page.$eval('meep-scene', ({ style }) => Object.assign(style, { rotate: '90deg', scale: 0.5 }));
        await press('Move');
        await drag([480, 435], [480, 455]);
        assert.equal(await written('#crate', 'position'), '1.3 0 0');
      });

      await t.test('a reload asks while anything is unsaved, even with the inspector shut', async () => {
        await page.keyboard.press('F10');
        assert.equal(await asksToReload(), true);
        await page.keyboard.press('F10');
        await saved(1);
        await page.type('meep-inspector >>> input[name=roughness]', 'rough');
        assert.equal(await asksToReload(), true);
        await page.keyboard.press('Escape');
        assert.equal(await asksToReload(), false);
      });

      await t.test('it loads at the second asking, and with the server gone it still downloads', async () => {
        const before = onDisk();
        await ready();
        await page.setCacheEnabled(false);
        await page.evaluate(() => addEventListener('meep-error', ({ message }) => (globalThis.failure = message)));
        dropped = /editor/;
        await page.keyboard.press('F10');
        await page.waitForFunction(() => /could not load/.test(globalThis.failure));
        await page.setCacheEnabled(true);
        dropped = null;
        await page.keyboard.press('F10');
        await ready();
        await page.setCacheEnabled(false);
        dropped = /./;
        await edit('meep-box');
        await press('Save');
        await status('Not saved: the server does not answer');
        await press('Download');
        assert.equal(await download(), rough(before, 'turn"'));
      });
    });
  };
  await withBrowser(work, { middleware });
});
