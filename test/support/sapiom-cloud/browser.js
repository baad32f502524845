// Stands in for the browser, as BROWSER: follows the sign-in to its end, and keeps the last page in the file given.
import { writeFileSync } from 'node:fs';

const [file, url] = process.argv.slice(2);
writeFileSync(file, await (await fetch(url)).text());
