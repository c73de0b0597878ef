// What the page needs of a scene that is being played, whether its world is 3D or jelly.
import type { Object3D, PerspectiveCamera, Vector3 } from 'three';
import type { kw_point } from '../kartwheel';
import type { Def } from '../tuning/fields';
import type { Weather } from '../view/weather';

export const tickRate = 60;

/** What the player asks of the game itself, as bits. */
export const Order = { reset: 1, boost: 2, hit: 4 };

/** The player's part in one tick. The axes are those of kw_input. */
export interface Controls {
  throttle: number;
  steer: number;
  pitch: number;
  roll: number;
  brake: number;
  handbrake: number;
  /** The library's bits that are down. */
  buttons: number;
  /** The `Order` bits that went down. */
  orders: number;
}

/** The player's vehicle at one tick, for the dials and the plots. */
export interface Reading {
  tick: number;
  speed: number;
  topSpeed: number;
  yawRate: number;
  turnRadius: number;
  throttle: number;
  steer: number;
  rpm?: number;
  /** The gear, a drift or a boost, in a word or two. */
  note?: string;
}

export interface Collision {
  tick: number;
  position: kw_point;
  source: string;
  target: string;
  /** The indices of the two bodies. */
  bodies: number[];
  speed: number;
  rule: string;
}

/** How one rule fared on a contact, from one side. */
export interface Trial {
  rule: string;
  priority: number;
  source: string;
  outcome: 'won' | 'beaten' | 'failed' | 'held';
  reason: string;
}

export type Status = [label: string, value: string][];

export interface Game {
  readonly scenery: Object3D;

  /** Where the player's vehicle was last shown. */
  readonly focus: Vector3;
  /** The fields of the tuning that the scene decides. */
  readonly fixedPaths: string[];

  /** Called by the library before each tick. */
  onTick: () => void;
  tick(): number;
  advance(seconds: number): void;
  step(): void;
  /** Takes a snapshot of the world and the game's own state, and returns what restores it. */
  save(): () => void;
  hash(): bigint;

  /** The tuning in force. */
  def(): Def;
  retune(def: Def): void;
  /** Gives every vehicle its input for the next tick. */
  control(controls: Controls): void;
  /** Lays the last tick's skid marks and foam. A replay leaves this out, as they are there already. */
  leaveTrails?(): void;
  /** Takes the events of the last tick. */
  settle(): Collision[];
  /** The trials of rules that `play` makes on the pair of a collision. */
  trace(collision: Collision, play: () => void): Trial[];

  read(): Reading;
  status(): Status;
  /** Brings the scenery up to date. */
  show(): void;
  weatherAt(eye: Vector3): Weather;
  aim(camera: PerspectiveCamera): void;
  /** Debug lines, as seven numbers each: two points and a colour. */
  draw(layers: number): number[][];
  dispose(): void;
}
