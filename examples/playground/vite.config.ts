import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so that the built folder works under any path of any host.
  base: './',
  // Most of the one chunk is three.js.
  build: { target: 'es2022', chunkSizeWarningLimit: 1500 },
  server: { host: 'localhost' },
  preview: { host: 'localhost' },
});
