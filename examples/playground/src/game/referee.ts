// The part of a 3D scene that is a game: it drives the rivals and keeps the score.
import type { kw_event, kw_pose } from '../kartwheel';
import type { Entrant } from './entrant';
import type { Controls, Status } from './game';

export interface Referee {
  /** All that changes, as plain data. It is saved beside each snapshot of the world. */
  state?: unknown;
  /** Before each tick. `time` is in seconds. */
  control?(controls: Controls, time: number): void;
  notice?(event: kw_event): void;
  /** The ground that the player is put back on. Without this it is where the player began. */
  wayBack?(): kw_pose;
  show?(): void;
  status(): Status;
}

/** The player comes first. */
export type Entrants = [Entrant, ...Entrant[]];
