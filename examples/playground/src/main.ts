// Starts the page. The rest is imported late, so that a failure to load the library can be shown.
import { notify, report } from './ui/dom';

addEventListener('error', (event) => report(event.error ?? event.message));

async function start(): Promise<void> {
  const { run } = await import('./run');
  run();
  notify('');
}

start().catch((error: unknown) =>
  report(error, 'The playground, which needs WebGL 2, could not start: '),
);
