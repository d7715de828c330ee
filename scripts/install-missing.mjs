// Installs the dependencies when they are absent or do not match the lock file, so a fresh clone needs only Node.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('../', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));

const missing = Object.entries(readJson('package-lock.json').packages).some(([path, { version, optional }]) => {
  if (!path || optional) return false;
  const manifest = `${path}/package.json`;
  return !existsSync(new URL(manifest, root)) || readJson(manifest).version !== version;
});

if (missing) {
  console.log('Installing dependencies with npm ci...');
  // Its warnings are about test tools that ask for a later Node, and run on this one all the same.
  execSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', { cwd: root, stdio: 'inherit' });
}
