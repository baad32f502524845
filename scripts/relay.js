// Stands where the sidecar would, and passes its stdio to a simulator that another process hosts on loopback.
import { connect } from 'node:net';

const socket = connect({ port: Number(process.argv[2]), host: '127.0.0.1', noDelay: true });
process.stdin.pipe(socket).pipe(process.stdout);
socket.on('close', () => process.exit(1));
