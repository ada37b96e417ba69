// Ends the process when tickscope closes its stdin or dies. As a thread of its own, it does so even if a tool hangs.

import { rmSync } from 'node:fs';
import { Socket } from 'node:net';

new Socket({ fd: 0, readable: true, writable: false }).resume().on('close', () => {
  try {
    rmSync(new URL('.', import.meta.url), { recursive: true, force: true });
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
});
