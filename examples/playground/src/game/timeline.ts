// The last 30 seconds, as the controls and tuning of each tick and a snapshot now and then. The
// library is deterministic, so any tick between snapshots is found by playing it again.
import type { Def } from '../tuning/fields';
import type { Tuning } from '../tuning/tuning';
import { tickRate } from './game';
import type { Collision, Controls, Game, Reading, Trial } from './game';

const ticksKept = 30 * tickRate;
const ticksBetweenSnapshots = 20;

/** All that comes from outside into one tick. */
interface Choices {
  def: Def;
  controls: Controls;
}

interface Moment extends Choices {
  reading: Reading;
  restore?: () => void;
}

export class Timeline {
  collisions: Collision[] = [];
  /** The tick of the oldest moment, which has a snapshot. */
  first = 0;
  private readonly moments: Moment[] = [];
  private replaying = false;

  constructor(
    private readonly game: Game,
    private readonly tuning: Tuning,
    private readonly takeControls: () => Controls,
  ) {
    game.onTick = () => (this.replaying ? this.replay() : this.record());
  }

  get now(): number {
    return this.game.tick();
  }

  get last(): number {
    return this.first + this.moments.length;
  }

  /** The readings of the ticks before the present one, oldest first. */
  readings(): Reading[] {
    return this.moments.slice(0, this.now - this.first).map((moment) => moment.reading);
  }

  /** Plays on from the present tick, in place of any later ones. */
  play(seconds: number): void {
    const { now } = this;
    if (now < this.last) {
      this.moments.length = now - this.first;
      this.collisions = this.collisions.filter(({ tick }) => tick <= now);
    }
    this.game.advance(seconds);
    this.settle();
  }

  /** Goes to the next tick: the recorded one if there is one. */
  step(): void {
    if (this.now < this.last) {
      this.seek(this.now + 1);
    } else {
      this.game.step();
      this.settle();
    }
  }

  seek(tick: number): void {
    const goal = Math.max(this.first, Math.min(tick, this.last));
    const start = this.moments.findLast((moment, i) => moment.restore && this.first + i <= goal);
    start?.restore?.();
    this.replayTo(goal);
  }

  /** Goes to a collision, and plays its tick again with the rules' trace on. */
  explain(collision: Collision): Trial[] {
    this.seek(collision.tick - 1);
    return this.game.trace(collision, () => this.replayTo(collision.tick));
  }

  private replayTo(goal: number): void {
    this.replaying = true;
    try {
      while (this.now < goal) {
        this.game.step();
      }
      this.game.settle();
    } finally {
      this.replaying = false;
    }
  }

  private replay(): void {
    this.game.settle();
    const moment = this.moments[this.now - this.first];
    if (moment) {
      this.apply(moment);
    }
  }

  private record(): void {
    const { game } = this;
    this.settle();
    game.leaveTrails?.();
    const restore = this.now % ticksBetweenSnapshots === 0 ? game.save() : undefined;
    const choices = { def: this.tuning.def, controls: this.takeControls() };
    this.apply(choices);
    this.moments.push({ ...choices, restore, reading: game.read() });
    if (restore) {
      this.forgetOldest();
    }
  }

  private apply({ def, controls }: Choices): void {
    if (this.game.def() !== def) {
      this.game.retune(def);
    }
    this.game.control(controls);
  }

  private settle(): void {
    this.collisions.push(...this.game.settle());
  }

  private forgetOldest(): void {
    const spare = this.moments.length - ticksKept;
    const start = this.moments.findLastIndex((moment, i) => moment.restore && i <= spare);
    if (start > 0) {
      this.moments.splice(0, start);
      this.first += start;
      this.collisions = this.collisions.filter(({ tick }) => tick > this.first);
    }
  }
}
