// Puts the page together, and shows it frame after frame.
import { App } from './app';
import { Files } from './ui/files';
import { wirePanel } from './ui/menus';

export function run(): void {
  const app = new App();
  new Files(app);
  wirePanel();

  let last: number | undefined;
  const frame = (now: number) => {
    requestAnimationFrame(frame);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    app.frame(seconds);
  };
  requestAnimationFrame(frame);
}
