// Packs the package, installs it into an empty project, and uses it there in each way that docs/install.md gives.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { createServer } from 'vite';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { collectProblems, pictureSummary } from '../support/page.mjs';
import { build } from './built-site.mjs';
import { checkDecoders, checkExample, examplePage, FILES } from './example.mjs';
import { checkPlainScript } from './plain-script.mjs';
import { install, pack, run, scratchFolder } from './project.mjs';
import { serveStatic } from './static-server.mjs';

// The ball is sampled as a light, and the model needs a field and cards of its own.
const LIT_SCENE = `<meep-scene paused style="width: 32px; height: 24px" view="indirect" sky-intensity="0">
  <meep-camera position="0 0.2 3" look-at="0 0.5 0" controls="none"></meep-camera>
  <meep-light type="directional" direction="-1 -1 0" intensity="3"></meep-light>
  <meep-plane size="6"></meep-plane>
  <meep-sphere position="1.5 0.5 0" radius="0.2" emissive="white" emissive-intensity="5"></meep-sphere>
  <meep-model src="/test/fixtures/pyramid-meshopt.glb"></meep-model>
  <probe-gi tracer="triangles" ray-budget="32768" spacing="1"></probe-gi>
</meep-scene>`;

const MAIN = `import 'meep-elements';
import 'meep-elements/audio';
import 'meep-elements/bar-themes.css';
import 'meep-elements/before-upgrade.css';`;

const VIEWER_PAGE = `<!doctype html><script type="module" src="/viewer.js"></script>
<meep-scene paused style="width: 32px; height: 24px"><meep-model src="pyramid-meshopt.glb"></meep-model></meep-scene>`;

/** One export of each entry point. */
const EXPORTS = {
  'meep-elements': 'MeepScene',
  'meep-elements/viewer': 'MeepModel',
  'meep-elements/extend': 'MeshElement',
  'meep-elements/audio': 'AudioEmitter',
  'meep-elements/segmented-resource-bar': 'SegmentedResourceBar',
  'meep-elements/engine': 'openAcoustics',
};

/** It has a process of its own, since Vite's server makes this one's a development build. */
const viteBuild = (folder) => run(process.execPath, [join(ROOT, 'node_modules/vite/bin/vite.js'), 'build'], folder);

async function checkImports(project, installed) {
  const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const entries = Object.keys(exports).filter((path) => exports[path].default);
  const script = `for (const entry of process.argv.slice(1)) console.log(entry, ...Object.keys(await import(entry)));`;
  const names = entries.map((path) => `meep-elements${path.slice(1)}`);
  const printed = await run(process.execPath, ['--input-type=module', '-e', script, ...names], project);
  for (const [entry, name] of Object.entries(EXPORTS)) assert.match(printed, RegExp(`^${entry} .*\\b${name}\\b`, 'm'));
}

async function checkTypes(project) {
  cpSync(join(ROOT, 'test/package/consumer.ts'), join(project, 'consumer.ts'));
  const tsc = [
    join(ROOT, 'node_modules/typescript/bin/tsc'),
    'consumer.ts',
    '--noEmit',
    '--strict',
    '--target',
    'es2022',
  ];
  // Node's rules of resolution are stricter than a bundler's.
  assert.equal(await run(process.execPath, [...tsc, '--module', 'nodenext'], project), '');
}

/** Resolves to the page's problems. */
async function useApp(browser, url) {
  const page = await browser.newPage();
  const problems = collectProblems(page);
  await page.setViewport({ width: 160, height: 120 });
  await page.goto(url);
  await checkExample(page);
  await checkDecoders(page);
  await page.close();
  return problems;
}

/** A bundler must keep the viewer's tags, though nothing is imported by name, and must take no other tag along. */
async function checkViewer(t, browser, project) {
  const app = join(project, 'viewer');
  cpSync(join(project, 'public'), join(app, 'public'), { recursive: true });
  writeFileSync(join(app, 'viewer.js'), `import 'meep-elements/viewer';`);
  writeFileSync(join(app, 'index.html'), VIEWER_PAGE);
  await viteBuild(app);
  const page = await browser.newPage();
  const problems = collectProblems(page);
  await page.goto(`${await serveStatic(t, join(app, 'dist'))}/index.html`);
  assert.ok((await pictureSummary(page)).colors > 3);
  const found = await page.$eval('meep-model', ({ bounds }) => [
    bounds !== null,
    ['audio-emitter', 'probe-gi', 'acoustic-field', 'meep-csg'].filter((name) => customElements.get(name)),
  ]);
  await page.close();
  assert.deepEqual([found, problems], [[true, []], []]);
}

/** A second copy finds its tags defined, and leaves them to the first. */
async function checkTwice(t, browser, project, installed) {
  const [one, other] = await Promise.all(
    [0, 1].map(() => serveStatic(t, join(installed, 'dist/cdn'), { 'access-control-allow-origin': '*' })),
  );
  const more = [
    `${one}/meep-elements.js?again`,
    `${other}/meep-elements.js`,
    `${other}/audio.js`,
    `${one}/segmented-resource-bar.js`,
  ];
  const scripts = more.map((src) => `<script type="module" src="${src}"></script>`).join('');
  writeFileSync(join(project, 'twice.html'), examplePage(`${one}/meep-elements.js`) + scripts);
  const page = await browser.newPage();
  const problems = collectProblems(page);
  await page.setViewport({ width: 160, height: 120 });
  await page.goto(`${await serveStatic(t, project)}/twice.html`);
  await checkExample(page);
  await page.close();
  assert.deepEqual(problems, []);
}

async function checkTracers({ browser, origin }) {
  const page = await browser.newPage();
  const problems = collectProblems(page);
  await page.goto(`${origin}/test/support/blank.html`);
  await page.$eval('body', (body, markup) => void (body.innerHTML = markup), LIT_SCENE);
  await page.evaluate(async () => void (await import('/__built__/meep-elements.js')));
  const lightBy = (tracer) =>
    page.$eval(
      'meep-scene',
      async (scene, tracer) => {
        const gi = Object.assign(scene.querySelector('probe-gi'), { tracer });
        await scene.ready;
        for (let frame = 0; frame < 40 && gi.stats.tracer !== tracer; frame++) await scene.step();
        await scene.step(4);
        const [, fromBelow] = await gi.irradianceAt([-2, 0.5, 0], [0, -1, 0]);
        return { used: gi.stats.tracer, fromBelow };
      },
      tracer,
    );
  const [triangles, sdf] = [await lightBy('triangles'), await lightBy('sdf')];
  assert.deepEqual([triangles.used, sdf.used], ['triangles', 'sdf']);
  assert.ok(triangles.fromBelow > 0.5, `${triangles.fromBelow} falls from below`);
  assert.ok(Math.abs(sdf.fromBelow / triangles.fromBelow - 1) < 0.1, `${sdf.fromBelow} against ${triangles.fromBelow}`);
  for (const view of ['indirect', 'probes', 'bricks', 'cards']) {
    await page.$eval('meep-scene', (scene, view) => Object.assign(scene, { view }) && 0, view);
    assert.ok((await pictureSummary(page)).colors > 3, view);
  }
  assert.deepEqual(problems, []);
  await page.close();
}

test('the packed package', async (suite) => {
  build();
  const project = scratchFolder(suite);
  const { tarball, files } = await pack(scratchFolder(suite));
  const installed = await install(project, tarball);

  await suite.test('holds what is built and its notices, and no more', () => {
    assert.deepEqual(files.filter((path) => !path.startsWith('dist/')).sort(), [
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'THIRD-PARTY-NOTICES.md',
      'package.json',
      'styles/bar-themes.css',
      'styles/before-upgrade.css',
    ]);
  });

  await Promise.all([
    suite.test('imports in Node', () => checkImports(project, installed)),
    suite.test('has types that check without skipLibCheck', () => checkTypes(project)),
  ]);

  writeFileSync(join(project, 'index.html'), examplePage('/main.js'));
  writeFileSync(join(project, 'main.js'), MAIN);
  for (const file of FILES) cpSync(file, join(project, 'public', basename(file)));

  const inBrowser = async (session) => {
    const { browser } = session;
    await suite.test('as a plain script, from another origin and under a policy', (t) =>
      checkPlainScript(t, browser, join(installed, 'dist/cdn')),
    );
    await suite.test('as a plain script, loaded twice', (t) => checkTwice(t, browser, project, installed));
    await suite.test('as a plain script, bounces light through either tracer', () => checkTracers(session));

    await suite.test("under Vite's development server", async (t) => {
      const server = await createServer({
        root: project,
        logLevel: 'error',
        server: { host: '127.0.0.1', port: 0, watch: null },
      });
      t.after(() => server.close());
      await server.listen();
      const problems = await useApp(browser, server.resolvedUrls.local[0]);
      assert.deepEqual(
        problems.filter((problem) => !problem.startsWith('Lit is in dev mode')),
        [],
      );
    });
    await suite.test('built by Vite', async (t) => {
      await viteBuild(project);
      assert.deepEqual(await useApp(browser, `${await serveStatic(t, join(project, 'dist'))}/index.html`), []);
    });
    await suite.test('as the viewer alone, built by Vite', (t) => checkViewer(t, browser, project));
  };
  await withBrowser(inBrowser, { args: ['--autoplay-policy=no-user-gesture-required'] });
});
