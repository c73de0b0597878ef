// The built playground in headless Chromium, served on localhost, with frames stepped by hand.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import type { Page } from 'playwright-core';
import { preview } from 'vite';

declare global {
  interface Window {
    runFrames(count: number, milliseconds: number): void;
    /** Software WebGL is slow, so only the tests that look at the picture draw it. */
    drawing: boolean;
  }
}

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const places = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? places.find((place) => existsSync(place));
}

// Runs in the page, before its own scripts.
const takeOverFrames = `
  let waiting = [], now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrames = (count, milliseconds) => {
    for (let i = 0; i < count; i++) {
      now += milliseconds;
      waiting.splice(0).forEach((callback) => callback(now));
    }
  };
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = gl[name];
    gl[name] = function (...values) { if (window.drawing) draw.apply(this, values); };
  }`;

// Not at the root, as a static host's may not be.
const server = await preview({ base: '/some/folder/', preview: { port: 0 }, logLevel: 'silent' });
const address = server.resolvedUrls?.local[0] ?? '';
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
});

export async function closeBrowser(): Promise<void> {
  await browser.close();
  await server.close();
}

export class Playground {
  constructor(readonly page: Page) {}

  /** In frames of a fifth of a second. With 0 it only shows what has changed. */
  async run(seconds: number): Promise<void> {
    const count = Math.max(Math.ceil(5 * seconds), 1);
    await this.page.evaluate(([n, ms]) => window.runFrames(n, ms), [
      count,
      (1000 * seconds) / count,
    ] as const);
  }

  async hold(keys: string[], seconds: number): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.down(key);
    }
    await this.run(seconds);
    for (const key of keys) {
      await this.page.keyboard.up(key);
    }
  }

  async click(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
    await this.run(0);
  }

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).textContent()) ?? '';
  }

  /** In m/s, from the speedometer. */
  async speed(): Promise<number> {
    return Number(await this.text('#speed')) / 3.6;
  }

  async tick(): Promise<number> {
    return Number(/tick (\d+)/.exec(await this.text('#clock'))?.[1]);
  }

  async scrub(tick: number): Promise<void> {
    await this.page.locator('#scrub').fill(String(tick));
    await this.run(0);
  }

  row(path: string) {
    return this.page.locator(`[data-path="${path}"]`);
  }

  box(path: string) {
    return this.row(path).locator('input[type=text]').first();
  }

  async number(path: string): Promise<number> {
    return Number(await this.box(path).inputValue());
  }

  async choose(preset: string): Promise<void> {
    await this.page.locator('#preset').selectOption(preset);
    await this.run(0);
  }

  async type(path: string, value: string): Promise<void> {
    await this.box(path).fill(value);
    await this.box(path).press('Enter');
  }

  /** Drops files on the page, and returns what it says about them. */
  async drop(files: Record<string, string | Buffer>): Promise<string> {
    const sent = Object.entries(files).map(([name, data]) => ({
      name,
      data: Buffer.from(data).toString('base64'),
    }));
    await this.page.evaluate((list) => {
      document.getElementById('notice')?.replaceChildren();
      const dataTransfer = new DataTransfer();
      for (const { name, data } of list) {
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name),
        );
      }
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, sent);
    await this.page.locator('#notice:not(:empty)').waitFor({ state: 'attached' });
    await this.run(0);
    return this.text('#notice');
  }

  async save(): Promise<string> {
    const download = this.page.waitForEvent('download');
    await this.click('Save JSON');
    return readFile(await (await download).path(), 'utf8');
  }

  /** Draws one frame, and returns a PNG of the scene alone. */
  async picture(): Promise<Buffer> {
    const url = await this.page.evaluate(() => {
      window.drawing = true;
      window.runFrames(1, 0);
      window.drawing = false;
      return document.querySelector<HTMLCanvasElement>('#view')?.toDataURL() ?? '';
    });
    return Buffer.from(url.split(',')[1] ?? '', 'base64');
  }

  async ready(): Promise<void> {
    await this.page.locator('#notice:is([hidden], .fault)').waitFor({ state: 'attached' });
    assert.equal(await this.text('#notice'), '');
    await this.run(0);
  }
}

/** Fails if the page throws, or asks for anything from elsewhere. */
export async function visit(
  place: string,
  use: (playground: Playground) => Promise<void>,
  viewport = { width: 900, height: 560 },
): Promise<void> {
  const page = await browser.newPage({ viewport });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (/Shader Error|Content Security Policy/.test(message.text())) {
      faults.push(message.text());
    }
  });
  page.on('request', (request) => {
    if (![address, 'blob:', 'data:'].some((start) => request.url().startsWith(start))) {
      faults.push(`It asked for ${request.url()}`);
    }
  });
  try {
    await page.addInitScript(takeOverFrames);
    await page.goto(`${address}#${place}`);
    const playground = new Playground(page);
    await playground.ready();
    await use(playground);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}
