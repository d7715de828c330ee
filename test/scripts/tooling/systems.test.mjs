// What the tests need of Windows and macOS, as far as any system can check it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CHROMIUM_PLACES, FIREFOX_PLACES, placesOf, webGpuFlags } from '../../../scripts/tooling/browser.mjs';
import { ROOT } from '../../../scripts/tooling/paths.mjs';

const FILES = ['docs', 'elements', 'engine', 'scripts', 'stories', 'styles', 'test'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
);

function assertInOrder(places, wanted) {
  const found = places.filter((place) => wanted.includes(place));
  assert.deepEqual(found, wanted);
}

test("on Windows it looks on PATH, then for anyone's Chrome, then for Edge", () => {
  const env = {
    PATH: 'C:\\Windows;"D:\\My tools";',
    ProgramFiles: 'C:\\Program Files',
    'ProgramFiles(x86)': 'C:\\Program Files (x86)',
    LOCALAPPDATA: 'C:\\Users\\a\\AppData\\Local',
  };
  assertInOrder(placesOf(CHROMIUM_PLACES, 'win32', env), [
    'D:\\My tools\\chrome.exe',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    'C:\\Users\\a\\AppData\\Local\\Google\\Chrome\\Application\\chrome.exe',
    'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
  ]);
  assertInOrder(placesOf(FIREFOX_PLACES, 'win32', env), ['C:\\Program Files\\Mozilla Firefox\\firefox.exe']);
  assert.deepEqual(placesOf(CHROMIUM_PLACES, 'win32', {}), []);
});

test("on macOS it looks among the system's applications and the user's", () => {
  assertInOrder(placesOf(CHROMIUM_PLACES, 'darwin', { PATH: '/opt/homebrew/bin:/usr/bin', HOME: '/Users/a' }), [
    '/opt/homebrew/bin/chromium',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Users/a/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
  ]);
});

test('only Linux is told to draw with Vulkan', () => {
  for (const platform of ['win32', 'darwin']) {
    assert.deepEqual(webGpuFlags(platform, false), [
      '--enable-unsafe-webgpu',
      '--use-webgpu-adapter=swiftshader',
      '--enable-unsafe-swiftshader',
    ]);
    assert.doesNotMatch(webGpuFlags(platform, true).join(), /vulkan|swiftshader/i);
  }
  assert.ok(webGpuFlags('linux', false).includes('--use-vulkan=swiftshader'));
});

test('every file can be checked out where case is ignored and some names are reserved', () => {
  assert.equal(new Set(FILES.map((name) => name.toLowerCase())).size, FILES.length);
  const reserved = /[<>:"|?*]|[. ]$|\/(aux|con|nul|prn|com\d|lpt\d)([./]|$)/i;
  assert.deepEqual(
    FILES.filter((name) => reserved.test(name)),
    [],
  );
});

test('no script or test makes a link that Windows keeps for admins', () => {
  const calls = FILES.filter((name) => name.endsWith('.mjs')).flatMap(
    (name) => readFileSync(join(ROOT, name), 'utf8').match(/\bsymlink(Sync)?\([^;]*;/g) ?? [],
  );
  assert.ok(calls.length > 0);
  for (const call of calls) assert.match(call, /'junction'/);
});
