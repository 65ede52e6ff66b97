// npm start: builds, and serves dist/ to this computer alone, on PORT or the first free port from 8080.

import { createServer } from 'node:http';

await import('./build.js');
const { default: sirv } = await import('sirv');

let port = Number(process.env.PORT ?? 8080);
const server = createServer(sirv('dist', { dev: true }));
server.on('error', (error) => {
  if (error.code !== 'EADDRINUSE' || process.env.PORT) throw error;
  server.listen(++port, '127.0.0.1');
});
server.listen(port, '127.0.0.1', () => console.log(`Hebb Lab is at http://localhost:${server.address().port}/`));
