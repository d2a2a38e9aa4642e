// SIGKILL cannot be passed on, but it closes the channel to the launcher, and this process then follows.
const follow = () => process.kill(process.pid, 'SIGKILL');
if (!process.connected) follow();
process.on('disconnect', follow);
process.channel.unref();

await import('./shadowright.js');
