// Loaded into the server under test. On SIGUSR2 it collects garbage and prints what the process still holds.
delete process.env.NODE_OPTIONS;

process.on('SIGUSR2', () => {
  globalThis.gc();
  // Finalizers run in between.
  setTimeout(() => {
    globalThis.gc();
    const { heapUsed, rss } = process.memoryUsage();
    console.error(`probe ${JSON.stringify({ heapUsed, rss, handles: process.getActiveResourcesInfo().length })}`);
  }, 50);
});
