import { execSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, win32 } from 'node:path';
import { CACHE } from './paths.mjs';

/** `commands` are on PATH, `apps` are macOS's, and `programs` are under one of Windows' folders of programs. */
export const CHROMIUM_PLACES = {
  commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'],
  apps: ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`),
  programs: [
    'Google/Chrome/Application/chrome.exe',
    'Chromium/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ],
  linux: ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'],
};

export const FIREFOX_PLACES = {
  commands: ['firefox-esr', 'firefox'],
  apps: ['Firefox.app/Contents/MacOS/firefox'],
  programs: ['Mozilla Firefox/firefox.exe'],
  linux: [],
};

/** The files that may be the browser, best first. The installers of Windows and macOS put none on PATH. */
export function placesOf({ commands, apps, programs, linux }, platform = process.platform, env = process.env) {
  const { delimiter, join } = platform === 'win32' ? win32 : posix;
  const within = (folders, names) => names.flatMap((name) => folders.filter(Boolean).map((each) => join(each, name)));
  const path = (env.PATH ?? '').split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  if (platform === 'darwin')
    return [...within(path, commands), ...within(['/Applications', env.HOME && `${env.HOME}/Applications`], apps)];
  if (platform !== 'win32') return [...within(path, commands), ...linux];
  return [
    ...within(path, commands).map((file) => `${file}.exe`),
    ...within([env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA], programs),
  ];
}

const CHROMIUM = {
  name: 'Chromium',
  variable: 'CHROME_PATH',
  places: CHROMIUM_PLACES,
  packages: 'chromium',
  download: 'chrome',
};
const FIREFOX = {
  name: 'Firefox',
  variable: 'FIREFOX_PATH',
  places: FIREFOX_PLACES,
  packages: '--no-install-recommends firefox-esr mesa-vulkan-drivers',
  download: 'firefox',
};

const isRoot = process.getuid?.() === 0;
const canUseApt = () =>
  isRoot && existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

const present = ({ places }) => placesOf(places).find((file) => existsSync(file) && statSync(file).isFile());

/** The browser in `CHROME_PATH`, on PATH or where its installer puts it. With none, it installs one. */
export const findBrowser = () => find(CHROMIUM);

async function find(browser) {
  const chosen = process.env[browser.variable];
  if (chosen && !existsSync(chosen)) throw new Error(`${browser.variable} is "${chosen}", but there is no such file.`);
  if (chosen || present(browser)) return chosen || present(browser);
  if (!canUseApt()) return download(browser);
  console.log(`No browser found, and ${browser.variable} is not set. Installing ${browser.name} with apt...`);
  installWithApt(browser.packages);
  return present(browser);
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
  console.log(`No browser found, and ${variable} is not set. Downloading ${name} into ${cacheDir}...`);
  try {
    const buildId = await resolveBuildId(browser, detectBrowserPlatform(), 'stable');
    return (await install({ browser, buildId, cacheDir })).executablePath;
  } catch (cause) {
    throw new Error(`The download failed. Install ${name}, and set ${variable} to it.`, { cause });
  }
}

/**
 * On Linux a canvas is presented through Vulkan, and the software adapter loses its device unless that is software too.
 * Windows and macOS present through Direct3D and Metal, and must be left to.
 */
export function webGpuFlags(platform, useGpu) {
  const isLinux = platform === 'linux';
  const software = isLinux ? ['--use-vulkan=swiftshader', '--use-angle=swiftshader'] : [];
  // With no display there is no surface to present to, and Chromium would find no adapter.
  const headless = isLinux ? ['--use-angle=vulkan', '--disable-vulkan-surface'] : [];
  return [
    '--enable-unsafe-webgpu',
    ...(isLinux ? ['--enable-features=Vulkan'] : []),
    ...(useGpu
      ? ['--enable-gpu', '--ignore-gpu-blocklist', ...headless]
      : ['--use-webgpu-adapter=swiftshader', '--enable-unsafe-swiftshader', ...software]),
  ];
}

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
    ...webGpuFlags(process.platform, Boolean(process.env.MEEP_GPU)),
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

/** On Linux, Firefox leaves AAC to the system's libavcodec, which its package only recommends. */
export function installFirefoxCodecs() {
  if (!canUseApt() || execSync('/sbin/ldconfig -p').includes('libavcodec.so')) return;
  console.log('Firefox needs a decoder for AAC. Installing libavcodec with apt...');
  installWithApt('--no-install-recommends libavcodec-extra');
}

/** As `launchOptions`, for Firefox, which `FIREFOX_PATH` may name. */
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

/**
 * WebKitGTK leaves sound to GStreamer's plugins and WebGL to Mesa, which its package only recommends. The bad plugins
 * have the output that needs no sound card, and libav has AAC.
 */
const WEBKIT_PACKAGES = [
  'webkit2gtk-driver',
  'xvfb',
  'gstreamer1.0-plugins-bad',
  'gstreamer1.0-libav',
  'libgl1-mesa-dri',
  'libegl-mesa0',
  'fonts-dejavu-core',
];

const isInstalled = (name) =>
  spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}', name]).stdout?.toString() === 'installed';

/** The paths of WebKitGTK's `driver` and of `xvfb`, which are on PATH. For root on Debian, it installs what is missing. */
export function findWebKit() {
  const missing = canUseApt() ? WEBKIT_PACKAGES.filter((name) => !isInstalled(name)) : [];
  if (missing.length) {
    console.log(`The tests in WebKit need ${missing.join(', ')}. Installing with apt...`);
    installWithApt(`--no-install-recommends ${missing.join(' ')}`);
  }
  const [driver, xvfb] = ['WebKitWebDriver', 'Xvfb'].map((command) =>
    present({ places: { commands: [command], apps: [], programs: [], linux: [] } }),
  );
  if (driver && xvfb) return { driver, xvfb };
  throw new Error(`WebKitWebDriver and Xvfb must be on PATH. On Debian, install ${WEBKIT_PACKAGES.join(' ')}.`);
}
