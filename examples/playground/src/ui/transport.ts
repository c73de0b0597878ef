// Pause, step, slow motion and the scrubber.
import { tickRate } from '../game/game';
import type { Timeline } from '../game/timeline';
import { byId, element, isTyping, setText } from './dom';

export class Transport {
  paused = false;
  private readonly scrubber = byId('scrub', HTMLInputElement);

  constructor(private readonly timeline: () => Timeline) {
    const whilePaused = (action: (timeline: Timeline) => void) => () => {
      this.paused = true;
      action(timeline());
    };
    element('pause').onclick = () => this.toggle();
    element('step').onclick = whilePaused((it) => it.step());
    element('back').onclick = whilePaused((it) => it.seek(it.now - 1));
    this.scrubber.onpointerdown = () => (this.paused = true);
    this.scrubber.oninput = whilePaused((it) => it.seek(this.scrubber.valueAsNumber));

    const shortcuts: Record<string, string | undefined> = {
      KeyP: 'pause',
      Period: 'step',
      Comma: 'back',
    };
    addEventListener('keydown', (event) => {
      const id = shortcuts[event.code];
      if (id && !isTyping(event)) {
        event.preventDefault();
        element(id).click();
      }
    });
  }

  /** Simulated seconds in a real one. */
  get rate(): number {
    return Number(byId('rate', HTMLSelectElement).value);
  }

  toggle(): void {
    this.paused = !this.paused;
  }

  update(): void {
    const { first, last, now } = this.timeline();
    Object.assign(this.scrubber, { min: first, max: last, value: now });
    setText(element('pause'), this.paused ? 'Play' : 'Pause');
    setText(element('clock'), `${(now / tickRate).toFixed(2)} s · tick ${now}`);
  }
}
