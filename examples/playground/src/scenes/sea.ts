// A regatta round islands, on a swell, among floating crates.
import { Color, MathUtils } from 'three';
import { kw } from '../kartwheel';
import type { kw_wave } from '../kartwheel';
import { poseAt } from '../game/level';
import type { Level, Triple } from '../game/level';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import type { Preset } from '../tuning/presets';
import { crate } from '../view/paint';
import { noon } from '../view/weather';
import { gateRace } from './gates';
import { clouds, dice, forest, hills, ramp, spots, terrain, wilderness } from './landscape';
import type { Scene } from './scene';

const seabed = -22;
const islands: [x: number, z: number, radius: number, height: number][] = [
  [-95, 120, 105, 48],
  [120, 230, 90, 55],
  [95, 20, 65, 30],
  [-290, 300, 110, 70],
];
const gates: Triple[] = [
  [0, 0, 60],
  [5, 0, 160],
  [-50, 0, 240],
  [-160, 0, 225],
  [-210, 0, 120],
  [-165, 0, 10],
  [-60, 0, -30],
];

function relief(x: number, z: number): number {
  const rises = islands.map(
    ([east, north, radius, height]) =>
      height * (1 - MathUtils.smoothstep(Math.hypot(x - east, z - north), 0, radius)),
  );
  return seabed + Math.max(...rises) * (1 + 0.2 * hills(50, x, z));
}

function wave(amplitude: number, wavelength: number, heading: number, steepness: number): kw_wave {
  return { amplitude, wavelength, heading, steepness, speed: 0, phase: 0 };
}

function build(level: Level, preset: Preset): Plan {
  const waves = [
    wave(0.75, 46, 2.7, 0.25),
    wave(0.35, 23, 3.7, 0.2),
    wave(0.14, 11, 1.8, 0.15),
    wave(0.06, 5.3, 3.1, 0.1),
  ];
  const calm = kw.water_defaults();
  level.flood({ ...calm, waves: Object.assign(calm.waves, waves), wave_count: waves.length });
  const inland = wilderness(90);
  terrain(level, 900, 120, relief, (corner, normal) => {
    const shore = ramp(corner.y, [seabed, '#0b5f85'], [-8, '#3fb5b5'], [-1, '#f0dfaa']);
    return new Color().lerpColors(
      shore,
      inland(corner, normal),
      MathUtils.smoothstep(corner.y, 2, 5),
    );
  });
  forest(
    level,
    spots(2500, 400, (x, z) => (relief(x, z) > 5 ? relief(x, z) - 0.5 : undefined)),
  );
  clouds(level, 110);

  const roll = dice(5);
  const [solid, paint] = [level.box(1.5, 1.5, 1.5), crate()];
  for (let i = 0; i < 24; i++) {
    const pose = poseAt([roll(-25, 25), 1, roll(20, 150)], roll(0, Math.PI));
    const body = level.add(solid, { name: 'crate', paint, pose, mass: 30 });
    kw.body_set_buoyancy(level.world, body, kw.buoyancy_defaults());
  }
  return {
    weather: noon,
    start: poseAt([0, 0, 0]),
    rivals: [-7, 7, 14].map((x) => ({ preset, start: poseAt([x, 0, 8]) })),
    lowest: 3 * seabed,
    referee: gateRace(level, gates, 9),
  };
}

export const sea: Scene = {
  id: 'sea',
  title: 'Sea',
  element: 'sea',
  preset: 'speedboat',
  controls: schemes.sea,
  start: ({ preset, def }) => new WorldGame(preset, def, (level) => build(level, preset)),
};
