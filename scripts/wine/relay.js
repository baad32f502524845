// Windows Node cannot open a Linux pipe as a standard stream, but can use it as a file. Its child gets Windows pipes.
import { spawn } from 'node:child_process';
import { createReadStream, writeSync } from 'node:fs';

// Node's own streams compare themselves with these, which would open them.
Object.defineProperties(process, { stdout: { value: null }, stderr: { value: null } });

const child = spawn(process.execPath, process.argv.slice(2));
createReadStream('', { fd: 0 })
  .on('error', () => child.stdin.end())
  .pipe(child.stdin);
child.stdout.on('data', (bytes) => writeSync(1, bytes));
child.stderr.on('data', (bytes) => writeSync(2, bytes));
child.on('close', (code) => process.exit(code));
// Wine's desktop process can inherit the child's pipes, and then they never close.
child.on('exit', (code) => setTimeout(() => process.exit(code), 2000));
