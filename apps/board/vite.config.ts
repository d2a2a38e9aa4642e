import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  // Relative, so that the page also works under a reverse proxy's path.
  base: './',
  build: { assetsInlineLimit: 0, license: { fileName: 'NOTICES.md' }, reportCompressedSize: false },
});
