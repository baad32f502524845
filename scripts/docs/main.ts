// Writes the reference pages from the definitions. With --check, fails where a page differs.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { program } from '../../src/cli/program.ts';
import { flagsPage } from './flags.ts';
import { toolsPage } from './tools.ts';

const pages = { 'docs/tools.md': await toolsPage(), 'docs/flags.md': flagsPage(program) };

for (const [file, text] of Object.entries(pages)) {
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${file} is out of date. Run: npm run docs`);
    process.exitCode = 1;
  }
}
