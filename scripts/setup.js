// Plain JavaScript, because it runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const INSTALLED = 'node_modules/.installed-lock';
const lock = readFileSync('package-lock.json', 'utf8');

if (!existsSync(INSTALLED) || readFileSync(INSTALLED, 'utf8') !== lock) {
  // Without scripts, or "prepare" would build everything.
  execSync('npm install --include=dev --no-save --ignore-scripts', { stdio: 'inherit' });
  writeFileSync(INSTALLED, lock);
}
