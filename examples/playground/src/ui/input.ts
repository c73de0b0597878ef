// The keyboard and the gamepad, read through a scene's bindings.
import { MathUtils } from 'three';
import type { Controls } from '../game/game';
import type { Binding, Source } from '../game/schemes';
import { isTyping } from './dom';

// In the order of the standard gamepad.
const padButtons = 'A B X Y LB RB LT RT Back Start LS RS ↑ ↓ ← →'.split(' ');
const padAxes = [
  ['LS←', 'LS→'],
  ['LS↑', 'LS↓'],
  ['RS←', 'RS→'],
  ['RS↑', 'RS↓'],
] as const;
const deadZone = 0.12;

function readPads(): Map<Source, number> {
  const amounts = new Map<Source, number>();
  const add = (name: string, amount: number) => {
    if (amount > deadZone) {
      amounts.set(`Pad${name}`, MathUtils.inverseLerp(deadZone, 1, amount));
    }
  };
  // A page that is not served securely has no gamepads.
  for (const pad of isSecureContext ? navigator.getGamepads() : []) {
    padButtons.forEach((name, i) => add(name, pad?.buttons[i]?.value ?? 0));
    padAxes.forEach(([low, high], i) => {
      add(low, -(pad?.axes[i] ?? 0));
      add(high, pad?.axes[i] ?? 0);
    });
  }
  return amounts;
}

export class Input {
  bindings: Binding[] = [];
  /** Which of the two was used last. */
  device: 'keyboard' | 'gamepad' = 'keyboard';
  private readonly held = new Set<Source>();
  /** A tap waits here for a tick, even if it is over first. */
  private readonly tapped = new Set<Source>();
  private pad = new Map<Source, number>();

  constructor(private readonly onStartButton: () => void) {
    addEventListener('keydown', (event) => {
      const bound = this.bindings.some(({ plus, minus = [] }) =>
        [...plus, ...minus].includes(event.code),
      );
      if (bound && !isTyping(event)) {
        event.preventDefault();
        this.device = 'keyboard';
        this.held.add(event.code);
        if (!event.repeat) {
          this.tapped.add(event.code);
        }
      }
    });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => this.held.clear());
  }

  /** Once a frame. */
  poll(): void {
    const earlier = this.pad;
    this.pad = readPads();
    for (const source of this.pad.keys()) {
      if (!earlier.has(source)) {
        this.device = 'gamepad';
        this.tapped.add(source);
        if (source === 'PadStart') {
          this.onStartButton();
        }
      }
    }
  }

  /** Once a tick. */
  take(): Controls {
    const controls = {
      throttle: 0,
      steer: 0,
      pitch: 0,
      roll: 0,
      brake: 0,
      handbrake: 0,
      buttons: 0,
      orders: 0,
    };
    for (const { plus, minus = [], axis, buttons = 0, order = 0 } of this.bindings) {
      if (axis) {
        controls[axis] += this.amountOf(plus) - this.amountOf(minus);
      }
      controls.buttons |= this.amountOf(plus) > 0 ? buttons : 0;
      controls.orders |= plus.some((source) => this.tapped.has(source)) ? order : 0;
    }
    this.tapped.clear();
    return controls;
  }

  private amountOf(sources: Source[]): number {
    const isDown = (key: Source) => this.held.has(key) || this.tapped.has(key);
    return Math.max(0, ...sources.map((source) => this.pad.get(source) ?? Number(isDown(source))));
  }
}
