import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } },
  define: { __VERSION__: JSON.stringify('1.2') },
  test: { include: ['*.check.?(c|m)[jt]s'], setupFiles: './setup.js', globals: true, restoreMocks: true },
});
