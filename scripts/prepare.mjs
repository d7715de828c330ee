// npm's `prepare`: builds the package when another project installs it from git or from a folder.
// npm also runs this after every install in the repository itself, and after `prepack`, which has built already.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { ROOT } from './tooling/paths.mjs';

const { npm_config_local_prefix: project, npm_command: command } = process.env;
const isOwn = project && realpathSync(project) === realpathSync(ROOT);

if (!isOwn && !['pack', 'publish'].includes(command)) execSync('npm run build', { cwd: ROOT, stdio: 'inherit' });
