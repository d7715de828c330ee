import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CACHE } from './paths.mjs';

const CHROMIUM = {
  name: 'Chromium',
  variable: 'CHROME_PATH',
  commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'],
  packages: 'chromium',
  download: 'chrome',
};
const FIREFOX = {
  name: 'Firefox',
  variable: 'FIREFOX_PATH',
  commands: ['firefox-esr', 'firefox', 'firefox.exe'],
  packages: '--no-install-recommends firefox-esr mesa-vulkan-drivers',
  download: 'firefox',
};

const isRoot = process.getuid?.() === 0;
const canUseApt = () =>
  isRoot && existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

const onPath = ({ commands }) =>
  commands
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** The browser in `CHROME_PATH` or on PATH. With neither, it installs one. */
export const findBrowser = () => find(CHROMIUM);

async function find(browser) {
  const chosen = process.env[browser.variable];
  if (chosen && !existsSync(chosen)) throw new Error(`${browser.variable} is "${chosen}", but there is no such file.`);
  if (chosen || onPath(browser)) return chosen || onPath(browser);
  if (!canUseApt()) return download(browser);
  console.log(`No browser found in ${browser.variable} or on PATH. Installing ${browser.name} with apt...`);
  installWithApt(browser.packages);
  return onPath(browser);
}

function installWithApt(packages) {
  execSync(`apt-get update -qq && apt-get install -y -qq ${packages}`, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

async function download({ name, variable, download: browser }) {
  const { detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } = await import('@puppeteer/browsers');
  const cacheDir = join(CACHE, 'browsers');
  const installed = (await getInstalledBrowsers({ cacheDir })).find((each) => each.browser === browser);
  if (installed) return installed.executablePath;
  console.log(`No browser found in ${variable} or on PATH. Downloading ${name} into ${cacheDir}...`);
  try {
    const buildId = await resolveBuildId(browser, detectBrowserPlatform(), 'stable');
    return (await install({ browser, buildId, cacheDir })).executablePath;
  } catch (cause) {
    throw new Error(`The download failed. Install ${name}, and set ${variable} to it.`, { cause });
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

const VULKAN_DRIVERS = '/usr/share/vulkan/icd.d';

/** Firefox brings no software adapter of its own. On Linux it can use Mesa's, lavapipe. */
function findLavapipe() {
  const look = () => existsSync(VULKAN_DRIVERS) && readdirSync(VULKAN_DRIVERS).find((file) => file.startsWith('lvp_'));
  if (!look() && canUseApt()) {
    console.log('Firefox needs a software adapter. Installing Mesa with apt...');
    installWithApt('--no-install-recommends mesa-vulkan-drivers');
  }
  if (!look()) throw new Error("Firefox needs Mesa's Vulkan drivers. Install them, or set MEEP_GPU to use the GPU.");
  return join(VULKAN_DRIVERS, look());
}

/** As `launchOptions`, for the Firefox in `FIREFOX_PATH` or on PATH. */
export const firefoxOptions = async () => ({
  browser: 'firefox',
  executablePath: await find(FIREFOX),
  headless: true,
  protocolTimeout: 600_000,
  args: [],
  env: {
    ...process.env,
    ...(process.platform === 'linux' && !process.env.MEEP_GPU && { VK_ICD_FILENAMES: findLavapipe() }),
  },
  extraPrefsFirefox: {
    'dom.webgpu.enabled': true,
    'gfx.webgpu.ignore-blocklist': true,
    'media.autoplay.default': 0,
    // An output device that discards its samples. With no sound card, a live context would never start.
    'media.cubeb.force_mock_context': true,
  },
});
