// The binary named by TICKSCOPE, and the browser named by BROWSER_NAME, which closes when the tests end.

import { resolve } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch } from 'puppeteer-core';

const { TICKSCOPE, BROWSER_NAME, CHROMIUM, FIREFOX } = process.env;

export const binary = resolve(
  TICKSCOPE ?? fileURLToPath(new URL('../../target/release/tickscope', import.meta.url)),
);

export const browser = await launch({
  timeout: 0,
  ...(BROWSER_NAME === 'firefox'
    ? { browser: 'firefox', executablePath: FIREFOX ?? '/usr/bin/firefox-esr' }
    : {
        executablePath: CHROMIUM ?? '/usr/bin/chromium',
        args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
      }),
});

after(() => browser.close());
