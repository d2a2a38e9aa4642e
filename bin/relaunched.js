// Runs the script that is its first argument, for as long as the process that started it lives.
import { pathToFileURL } from 'node:url';

// SIGKILL cannot be passed on, but it closes the channel to the launcher, and this process then follows.
const follow = () => process.kill(process.pid, 'SIGKILL');
if (!process.connected) follow();
process.on('disconnect', follow);
process.channel.unref();

process.argv.splice(1, 1);
await import(pathToFileURL(process.argv[1]));
