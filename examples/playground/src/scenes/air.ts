// An air race from a runway, round a valley.
import { MathUtils } from 'three';
import { poseAt } from '../game/level';
import type { Level, Triple } from '../game/level';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import type { Preset } from '../tuning/presets';
import { roadway, solidMesh } from '../view/paint';
import { noon } from '../view/weather';
import { gateRace } from './gates';
import { clouds, forest, hills, spots, terrain, wilderness } from './landscape';
import { ribbon } from './roads';
import type { Scene } from './scene';

/** The valley is a ring about this point, and the runway is on the ring. */
const center = { x: -380, z: 60 };
const peak = 260;

function relief(x: number, z: number): number {
  const fromValley = Math.abs(Math.hypot(x - center.x, z - center.z) + center.x);
  const rise = MathUtils.smoothstep(fromValley, 60, 380);
  return peak * rise * (0.65 + 0.4 * hills(330, x, z));
}

function build(level: Level, preset: Preset): Plan {
  terrain(level, 2800, 140, relief, wilderness(peak));
  forest(
    level,
    spots(2200, 950, (x, z) =>
      relief(x, z) < 70 && Math.abs(x) > 30 ? relief(x, z) - 1 : undefined,
    ),
  );
  clouds(level, 190, 1200);
  const rung = (z: number) =>
    [
      { x: 14, y: 0.04, z },
      { x: -14, y: 0.04, z },
    ] as const;
  level.decorate(
    solidMesh(ribbon([[...rung(-30)], [...rung(170)]], 10), roadway('#565a63', '#ffc93c')),
  ).castShadow = false;

  const heights = [18, 40, 65, 35, 22, 60, 85, 45, 25];
  const gates = heights.map((height, i): Triple => {
    const angle = (2 * Math.PI * (i + 0.65)) / heights.length;
    return [center.x * (1 - Math.cos(angle)), height, center.z - center.x * Math.sin(angle)];
  });
  return {
    weather: { ...noon, visibility: 2000 },
    start: poseAt([0, 0, 0]),
    rivals: [-8, 8].map((x) => ({ preset, start: poseAt([x, 0, 12]) })),
    referee: gateRace(level, gates, 16),
  };
}

export const air: Scene = {
  id: 'air',
  title: 'Air',
  element: 'air',
  preset: 'plane',
  controls: schemes.air,
  start: ({ preset, def }) => new WorldGame(preset, def, (level) => build(level, preset)),
};
