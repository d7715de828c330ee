import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { savePages } from '../../../scripts/tooling/save-pages.mjs';
import { serveFolder } from '../../../scripts/tooling/server-plugin.mjs';
import { downloaded, openPage } from './driving.mjs';

/** A metre at z = 0 is 40 pixels, and the origin is at 480, 400. */
const SOURCE = `<!doctype html>
<meta charset="utf-8"><link rel="icon" href="data:,">
<script type="module">
  import '/dist/cdn/meep-elements.js';
  document.querySelector('meep-scene').insertAdjacentHTML('afterbegin', '<meep-box position="-3 0 0"></meep-box>');
</script>
<meep-scene view="normals" style="position: fixed; left: 320px; top: 280px; width: 320px; height: 240px">
  <!-- Café: <meep-box position="0 0 0"> -->
  <meep-camera position="0 0 30" look-at="0 0 0" fov="11.421"></meep-camera>
  <meep-csg>
    <meep-box position="0 0 -0.5" size="4 3 1" color='teal'></meep-box>
    <meep-box  operation=subtract position='0 0 -0.5'   size="1 1 0.5" ></meep-box>
    <meep-box id="hole" operation="subtract" size="1 1 0.4"></meep-box>
  </meep-csg>
  <meep-group position="3 2 0" rotation="0 0 90" scale="2"><meep-light></meep-light></meep-group>
  <acoustic-field spacing="4" rays="64"></acoustic-field>
  <meep-inspector></meep-inspector>
</meep-scene>
`.replaceAll('\n', '\r\n');

test('editing with the inspector', async (suite) => {
  const [folder, downloads] = ['pages', 'downloads'].map((name) => mkdtempSync(join(tmpdir(), `meep-${name}-`)));
  suite.after(() => [folder, downloads].forEach((path) => rmSync(path, { recursive: true })));
  const file = join(folder, 'my level.html');
  writeFileSync(file, SOURCE);
  const middleware = [serveFolder('/plain/', folder), savePages(folder), serveFolder('/', folder)];

  await withBrowser(
    async ({ browser: whole, origin }) => {
      const browser = await whole.createBrowserContext({
        downloadBehavior: { policy: 'allow', downloadPath: downloads },
      });
      const { page, problems, ready, press, status, drag, written } = await openPage(
        browser,
        `${origin}/my level.html`,
      );
      const selected = () => page.$eval('meep-inspector >>> [aria-selected=true]', (row) => row.textContent.trim());

      await suite.test('a click selects, and the page does not hear it', async () => {
        await page.$eval('meep-csg', (csg) => csg.addEventListener('click', () => console.error('clicked')));
        await page.mouse.click(600, 320);
        assert.equal(await selected(), 'meep-light');
        await page.mouse.click(470, 410);
        assert.equal(await selected(), 'meep-box #hole');
      });

      await suite.test('handles move, turn and scale by steps, and the carved solid follows', async () => {
        await drag([530, 400], [571, 420]);
        assert.equal(await written('#hole', 'position'), '1 0 0');
        await ready();
        const maker = await page.$eval('meep-scene', (scene) => scene.raycast([1.2, 0, 5], [0, 0, -1]).element.id);
        assert.equal(maker, 'hole');
        await press('Rotate');
        await drag([520 + 57, 400 - 57], [520 - 5, 400 - 80]);
        assert.equal(await written('#hole', 'rotation'), '0 0 45');
        await press('Undo');
        await page.keyboard.press('3');
        await drag([520, 350], [520, 324]);
        assert.equal(await written('#hole', 'scale'), '1 1.5 1');
        await drag([520, 350], [520, 300], () => page.keyboard.press('Escape'));
        assert.equal(await written('#hole', 'scale'), '1 1.5 1');
        await press('Undo');
        assert.equal(await written('#hole', 'scale'), null);
      });

      await suite.test("a handle works in its parent's space, and Shift turns snapping off", async () => {
        await page.mouse.click(600, 320);
        await press('Move');
        await page.keyboard.down('Shift');
        await drag([600, 290], [600, 300]);
        await page.keyboard.up('Shift');
        assert.equal(await written('meep-light', 'position'), '-0.125 0 0');
        await press('Undo');
      });

      const moved = SOURCE.replace('size="1 1 0.4"', '$& position="1 0 0"');

      await suite.test('Save patches the file, and names what a script made', async () => {
        await page.mouse.click(360, 400);
        await drag([360, 350], [360, 330]);
        await page.$eval('[color=teal]', (box) => box.setAttribute('color', 'red'));
        await press('Save');
        assert.match(await status('Saved'), /with 1 changed attribute\. Made by script, and so not saved:meep-box/);
        assert.equal(readFileSync(file, 'utf8'), moved);
        await press('Undo');
        await press('Undo');
        await press('Save');
        await status('with 0 changed');
        assert.equal(readFileSync(file, 'utf8'), SOURCE);
        assert.deepEqual(problems, []);
      });

      await suite.test('Save leaves a file that has changed, and offers a download', async () => {
        await press('Redo');
        writeFileSync(file, `${SOURCE}<!-- more -->`);
        await press('Save');
        await status('Not saved: the file has changed since this page was loaded');
        assert.equal(readFileSync(file, 'utf8'), `${SOURCE}<!-- more -->`);
        await press('Download');
        assert.equal(String(await downloaded(join(downloads, 'my level.html'))), moved);
      });

      await suite.test('the bake is exported', async () => {
        await press('Export bake');
        const bytes = await downloaded(join(downloads, 'my level.bake'));
        assert.deepEqual([...bytes], await page.$eval('acoustic-field', async (field) => [...(await field.export())]));
      });

      await suite.test('a live sound has a voice, a level on its bus and a way to the ear', async () => {
        await page.$eval('meep-scene', (scene) => {
          const sound = 'src="/test/fixtures/sounds/click.flac" loop autoplay rolloff="none"';
          scene.insertAdjacentHTML('beforeend', `<audio-emitter position="0 2 5" ${sound}></audio-emitter>`);
          scene.querySelector('meep-inspector').show = 'paths';
        });
        await page.mouse.click(340, 500);
        await page.waitForFunction(() => {
          const { shadowRoot } = document.querySelector('meep-inspector');
          const [, , , alpha] = shadowRoot.querySelector('canvas').getContext('2d').getImageData(160, 150, 1, 1).data;
          return alpha > 200 && /1 live · 0 dormant.*effects-?\d+ dBmusicsilent/.test(shadowRoot.textContent);
        });
      });

      await suite.test("Save patches a tag of the page's own", async () => {
        const source = (size) => `<!doctype html><link rel="icon" href="data:,">
          <script type="module">import '/dist/cdn/meep-elements.js'; import '/test/elements/extend/tags.js';</script>
          <meep-scene view="normals" style="width: 32px"><test-block size="${size}"></test-block>
          <meep-inspector></meep-inspector></meep-scene>`;
        const ownFile = join(folder, 'own.html');
        writeFileSync(ownFile, source('1 1 1'));
        const own = await openPage(browser, `${origin}/own.html`);
        await own.page.click('meep-inspector >>> [role=treeitem]::-p-text(test-block)');
        await own.page.$eval('meep-inspector >>> input[name=size]', (input) =>
          Object.assign(input, { value: '2 3 4' }).dispatchEvent(new Event('change')),
        );
        await own.press('Save');
        await own.status('Saved');
        assert.equal(readFileSync(ownFile, 'utf8'), source('2 3 4'));
        assert.deepEqual(own.problems, []);
        await own.page.close();
      });

      await suite.test('on any other server, Save downloads', async () => {
        await page.close();
        writeFileSync(file, SOURCE);
        const other = await openPage(browser, `${origin}/plain/my level.html`);
        await other.page.click('meep-inspector >>> [role=treeitem]::-p-text(subtract)');
        await other.page.click('meep-inspector >>> input[name=position]', { count: 3 });
        await other.page.keyboard.type('1 1 -0.5');
        await other.page.keyboard.down('Control');
        await other.page.keyboard.press('s');
        assert.match(await other.status('.'), /^Downloaded my level.html, with 1 changed/);
        const bytes = await downloaded(join(downloads, 'my level.html'));
        assert.equal(String(bytes), SOURCE.replace("position='0 0 -0.5'", "position='1 1 -0.5'"));
        assert.equal(readFileSync(file, 'utf8'), SOURCE);
        assert.deepEqual(other.problems, []);
      });
    },
    { middleware },
  );
});
