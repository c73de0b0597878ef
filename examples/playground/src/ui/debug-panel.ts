// The overlays, and the collisions of the last 30 seconds with how each rule fared.
import { tickRate } from '../game/game';
import type { Collision, Trial } from '../game/game';
import { KW } from '../kartwheel';
import { element, make } from './dom';

const layers: [label: string, bits: number][] = [
  ['Casts', KW.DRAW_CASTS],
  ['Contacts', KW.DRAW_CONTACTS],
  ['Forces', KW.DRAW_FORCES],

  ['Wheels', KW.DRAW_WHEELS],
  ['Moving shapes', KW.DRAW_MOVING],
  ['Bounds', KW.DRAW_BOUNDS],
  ['Water', KW.DRAW_WATER],
  ['Landing arc, recovery paths, springs', KW.DRAW_MODELS],
];
const mostListed = 50;

const verdicts = {
  won: 'won',
  beaten: 'matched, but lost',
  failed: 'did not match',
  held: 'was not tried',
};

function describe({ rule, priority, source, outcome, reason }: Trial): HTMLElement {
  return make(
    'li',
    { className: outcome },
    make('b', {}, rule),
    ` ${verdicts[outcome]}`,
    make('p', {}, `Priority ${priority}, with ${source} as the source: ${reason}.`),
  );
}

export class DebugPanel {
  /** The KW_DRAW_ bits that are ticked. */
  layers = 0;
  chosen?: Collision;
  private readonly buttons = new Map<Collision, HTMLElement>();

  constructor(private readonly explain: (collision: Collision) => Trial[]) {
    for (const [label, bits] of layers) {
      const box = make('input', {
        type: 'checkbox',
        autocomplete: 'off',
        onchange: () => (this.layers ^= bits),
      });
      element('layers').append(make('label', {}, box, ` ${label}`));
    }
  }

  get isOpen(): boolean {
    return element('debug').offsetParent !== null;
  }

  choose(collision: Collision | undefined): void {
    this.chosen = collision;
    const trials = collision ? this.explain(collision).map(describe) : [];
    const none =
      collision && trials.length === 0 ? ['No rule was in scope, so it was plain physics.'] : [];
    element('trials').replaceChildren(...trials, ...none);
    this.buttons.forEach((button, each) => (button.ariaPressed = String(each === collision)));
  }

  // Buttons are kept from frame to frame, or a click would not end on the one where it began.
  list(collisions: Collision[]): void {
    const listed = collisions.slice(-mostListed);
    for (const [collision, button] of this.buttons) {
      if (!listed.includes(collision)) {
        button.remove();
        this.buttons.delete(collision);
      }
    }
    for (const collision of listed.filter((each) => !this.buttons.has(each))) {
      const { tick, source, target, speed, rule } = collision;
      const text = `${(tick / tickRate).toFixed(1)} s · ${source} → ${target} · ${speed.toFixed(0)} m/s · `;
      const button = make(
        'button',
        { onclick: () => this.choose(collision) },
        text,
        make('b', {}, rule || 'no rule'),
      );
      this.buttons.set(collision, button);
      element('collisions').prepend(button);
    }
  }
}
