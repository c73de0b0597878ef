// A dirt stage over crests, through a forest, against the clock.
import { MathUtils } from 'three';
import { kw } from '../kartwheel';
import type { Level } from '../game/level';
import { Race } from '../game/race';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import { patches } from '../view/paint';
import { noon } from '../view/weather';
import { clouds, forest, hills, spots, terrain, wilderness } from './landscape';
import { Road } from './roads';
import type { Scene } from './scene';

const side = 640;
const halfWidth = 5;
// prettier-ignore
const bends = [
  [150, -60], [155, 10], [140, 80], [165, 140], [120, 185], [60, 160], [40, 100], [-10, 85],
  [-50, 135], [-110, 175], [-170, 140], [-160, 70], [-110, 20], [-125, -40], [-175, -95],
  [-140, -165], [-70, -160], [-20, -110], [35, -135], [90, -175], [140, -135],
] as const;

const lieOfTheLand = (x: number, z: number) => 12 + 8 * hills(220, x, z);

function build(level: Level): Plan {
  const points = bends.map(([x, z]) => ({
    position: { x, y: lieOfTheLand(x, z), z },
    left: halfWidth,
    right: halfWidth,
    banking: 0,
  }));
  const road = new Road(level, kw.track_defaults(), points);
  const relief = (x: number, z: number) => {
    const { gap, height } = road.near(x, z);
    const rim =
      60 * MathUtils.smoothstep(Math.max(Math.abs(x), Math.abs(z)), 0.34 * side, 0.5 * side);
    const wild = lieOfTheLand(x, z) + 4 * hills(45, x, z) + rim;
    return MathUtils.lerp(height - 0.12, wild, MathUtils.smoothstep(gap, halfWidth + 3, 40));
  };
  terrain(level, side, 160, relief, wilderness(160));

  const dirt = patches(
    '#b8935f',
    ['#a6804f', 0.22, 0, 0.14, 1],
    ['#a6804f', 0.64, 0, 0.14, 1],
    ['#9aa055', 0, 0, 0.04, 1],
    ['#9aa055', 0.96, 0, 0.04, 1],
  );
  const look = road.strip(10, ({ left, right }) => [
    [left, 0],
    [-right, 0],
  ]);
  level.add(level.mesh(look, 0.3), { name: 'stage', paint: dirt, flat: true });
  road.startLine('#2673e8');
  forest(
    level,
    spots(1100, 0.42 * side, (x, z) =>
      road.near(x, z).gap > halfWidth + 4 ? relief(x, z) - 0.3 : undefined,
    ),
  );
  clouds(level, 130);
  return {
    weather: { ...noon, horizon: '#dfe9e6', sun: [0.6, 0.6, -0.3], visibility: 600 },
    start: road.pose(-12),
    referee: (entrants) => new Race(level.world, road.track, entrants, { margin: 8 }),
  };
}

export const rally: Scene = {
  id: 'rally',
  title: 'Rally',
  element: 'land',
  preset: 'rally',
  controls: schemes.rally,
  start: ({ preset, def }) => new WorldGame(preset, def, build),
};
