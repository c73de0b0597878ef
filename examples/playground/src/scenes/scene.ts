// One place to drive.
import type { Game } from '../game/game';
import type { Binding } from '../game/schemes';
import type { Element } from '../tuning/presets';
import type { Tuning } from '../tuning/tuning';

export interface Scene {
  /** As in the page's address: `#race`. */
  id: string;
  title: string;
  /** It takes every preset that is at home in this. */
  element: Element;
  /** The preset that it starts with. */
  preset: string;
  controls: Binding[];
  start(tuning: Tuning): Game;
}
