// Times the player's jumps, and names the tricks.
import { KW } from '../kartwheel';
import type { kw_event } from '../kartwheel';
import type { Status } from './game';
import type { Referee } from './referee';

const shortestJump = 0.5;

export class Judge implements Referee {
  state = { trick: '–', air: 0, bestAir: 0 };

  /** `heading` is shown before the jumps. */
  constructor(private readonly heading: Status = []) {}

  notice({ type, air_time, turns }: kw_event): void {
    if (type === KW.EVENT_LANDING && air_time > shortestJump) {
      const counts = { flip: turns.flips, roll: turns.rolls, spin: turns.spins };
      const made = Object.entries(counts).filter(([, count]) => count !== 0);
      const names = made.map(([kind, count]) => `${Math.abs(count)} × ${kind}`);
      const bestAir = Math.max(this.state.bestAir, air_time);
      this.state = { trick: names.join(', ') || 'Straight', air: air_time, bestAir };
    }
  }

  status(): Status {
    const { trick, air, bestAir } = this.state;
    return [
      ...this.heading,
      ['Last jump', `${air.toFixed(2)} s`],
      ['Best', `${bestAir.toFixed(2)} s`],
      ['Trick', trick],
    ];
  }
}
