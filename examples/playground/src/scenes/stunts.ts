// A park with a loop, jumps and things to knock over.
import { MathUtils, Vector3 } from 'three';
import { Judge } from '../game/judge';
import { poseAt } from '../game/level';
import type { Level, Triple } from '../game/level';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import { roadway } from '../view/paint';
import { evening } from '../view/weather';
import { clouds, mountains, plain } from './landscape';
import { boostPad, crates, kicker, prism } from './props';
import { ribbon } from './roads';
import type { Scene } from './scene';

const smoothAngle = 0.3;

// One turn of a screw, whose axis is skewed so that the way through it needs no steering.
function loop(level: Level, at: Triple): void {
  const radius = 9;
  const width = 9;
  const facets = 72;
  const shift = width + 1;
  const rungs = Array.from({ length: facets + 1 }, (_, i): [Vector3, Vector3] => {
    const angle = (2 * Math.PI * i) / facets;
    const edge = (side: number) =>
      new Vector3(
        (side * width) / 2 - (shift * i) / facets,
        radius * (1 - Math.cos(angle)),
        radius * Math.sin(angle),
      );
    return [edge(1), edge(-1)];
  });
  const skew = Math.atan2(shift, 2 * Math.PI * radius);
  const { shape, look } = level.mesh(ribbon(rungs, 6), smoothAngle);
  const surface = level.surface({ magnetic: 1 });
  level.add(
    { shape: { ...shape, surface }, look },
    {
      name: 'loop',
      paint: roadway('#f5892b', '#22242a'),
      pose: poseAt(at, skew),
    },
  );
}

function jump(level: Level, at: Triple, degrees: number, paint: string, heading = 0): void {
  const look = kicker(14, 18, MathUtils.degToRad(degrees));
  level.add(level.mesh(look, smoothAngle), { name: 'kicker', paint, pose: poseAt(at, heading) });
}

function build(level: Level): Plan {
  plain(level, ['#e3c493', '#dab985']);
  mountains(level, 480, '#c27a52');
  clouds(level, 120);
  loop(level, [0, 0.01, 75]);
  boostPad(level, poseAt([0, 0, 48]));
  jump(level, [-8, 0, 130], 32, '#19b4a6');
  crates(level, [-8, 0, 245], 5);
  jump(level, [20, 0, 45], 22, '#2673e8');
  jump(level, [-26, 0, 55], 48, '#f0462f');
  jump(level, [45, 0, 150], 38, '#9a4fd6', Math.PI);

  const tableTop = prism(14, [
    [0, 0],
    [16, 4],
    [30, 4],
    [52, 0],
  ]);
  level.add(level.hull(tableTop), {
    name: 'table top',
    paint: '#ffc93c',
    pose: poseAt([-55, 0, 70]),
  });
  const bank = prism(50, [
    [0, 0],
    [16, 7],
    [17, 0],
  ]);
  level.add(level.hull(bank), {
    name: 'bank',
    paint: '#7fb2f0',
    pose: poseAt([62, 0, 85], Math.PI / 2),
  });
  for (const [i, paint] of ['#f0462f', '#f4f1ea', '#2673e8'].entries()) {
    const pose = poseAt([12 + 6 * i, 1.5, 95 + 5 * i]);
    level.add(level.ball(1.5), { name: 'ball', paint, pose, mass: 15, def: { bounce: 0.6 } });
  }
  crates(level, [-11, 0, 28], 3);
  return { weather: evening, start: poseAt([0, 0, 0]), referee: () => new Judge() };
}

export const stunts: Scene = {
  id: 'stunts',
  title: 'Stunts',
  element: 'land',
  preset: 'buggy',
  controls: schemes.stunts,
  start: ({ preset, def }) => new WorldGame(preset, def, build),
};
