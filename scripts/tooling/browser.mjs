import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CACHE } from './paths.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const isRoot = process.getuid?.() === 0;

const onPath = () =>
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

/** The browser in `CHROME_PATH` or on PATH. With neither, it installs one. */
export async function findBrowser() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROME_PATH is "${chosen}", but there is no such file.`);
  return chosen || onPath() || (isRoot && isDebian() ? installWithApt() : download());
}

const isDebian = () => existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

function installWithApt() {
  console.log('No browser found in CHROME_PATH or on PATH. Installing Chromium with apt...');
  execSync('apt-get update -qq && apt-get install -y -qq chromium', {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
  return onPath();
}

async function download() {
  const { detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } = await import('@puppeteer/browsers');
  const cacheDir = join(CACHE, 'browsers');
  const [installed] = await getInstalledBrowsers({ cacheDir });
  if (installed) return installed.executablePath;
  console.log(`No browser found in CHROME_PATH or on PATH. Downloading Chrome for Testing into ${cacheDir}...`);
  try {
    const buildId = await resolveBuildId('chrome', detectBrowserPlatform(), 'stable');
    return (await install({ browser: 'chrome', buildId, cacheDir })).executablePath;
  } catch (cause) {
    throw new Error('The download failed. Install Chrome or Chromium, and set CHROME_PATH to it.', { cause });
  }
}

// With only --enable-unsafe-webgpu, the software adapter loses its device on presenting to a canvas.
const SOFTWARE_ADAPTER = ['--use-webgpu-adapter=swiftshader', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];

// They start renderer processes that no test uses, or keep old pages alive.
const NEEDLESS_FEATURES = [
  'BackForwardCache',
  'InitialWebUI',
  'ProactivelySwapBrowsingInstance',
  'RenderDocument',
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
];

/** Puppeteer's launch options. WebGPU runs in software, alike on every machine, unless `MEEP_GPU` is set. */
export const launchOptions = async (extraArgs = []) => ({
  executablePath: await findBrowser(),
  headless: true,
  protocolTimeout: 600_000,
  args: [
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    ...(process.env.MEEP_GPU ? ['--enable-gpu', '--ignore-gpu-blocklist'] : SOFTWARE_ADAPTER),
    `--disable-features=${NEEDLESS_FEATURES}`,
    '--js-flags=--expose-gc',
    '--enable-precise-memory-info',
    '--disable-quic',
    '--disable-component-update',
    ...(isRoot ? ['--no-sandbox'] : []),
    ...extraArgs,
  ],
});
