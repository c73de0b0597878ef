import { air } from './air';
import { arena } from './arena';
import { jelly } from './jelly';
import { planet } from './planet';
import { race } from './race';
import { rally } from './rally';
import type { Scene } from './scene';
import { sea } from './sea';
import { stunts } from './stunts';

export const scenes: [Scene, ...Scene[]] = [race, stunts, arena, sea, air, planet, rally, jelly];
