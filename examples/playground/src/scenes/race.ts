// The examples' circuit, against seven of the library's drivers.
import { BoxGeometry, Matrix4, Vector3 } from 'three';
import { kw, read } from '../kartwheel';
import type { Level } from '../game/level';
import { Race } from '../game/race';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import { presetNamed } from '../tuning/presets';
import type { Preset } from '../tuning/presets';
import { matte, patches, roadway, solidMesh } from '../view/paint';
import { noon } from '../view/weather';
import { clouds, forest, mountains, plain, scatter, spots } from './landscape';
import { boostPad } from './props';
import { Road } from './roads';
import type { Scene } from './scene';

const rivalCount = 7;
const wallHeight = 1.1;
const lawnHeight = -0.9;

function pave(level: Level, road: Road): void {
  const built = kw.road_create(road.track, { ...kw.road_defaults(), wall_height: wallHeight });
  const { mesh, pose } = read('kw_road', built);
  const shape = level.own(kw.mesh_create(mesh, null));
  kw.road_destroy(built);

  const look = road.strip(12, ({ left, right }) => [
    [left, 0],
    [-right, 0],
  ]);
  level.add({ shape, look }, { name: 'circuit', pose });
  level.decorate(solidMesh(look, roadway('#565a63', '#e23b2e')));
  const boards = patches('#f2f2ee', ['#2673e8', 0, 0, 0.5, 0.5], ['#b9bcc2', 0.5, 0, 0.5, 1]);
  for (const side of [1, -1]) {
    const wall = road.strip(16, ({ left, right }) => {
      const offset = side > 0 ? left : -right;
      return [
        [offset, wallHeight],
        [offset, -wallHeight],
      ];
    });
    level.decorate(solidMesh(wall, boards)).receiveShadow = false;
  }
}

// Under the raised road, but not where another part of it passes below.
function prop(level: Level, road: Road): void {
  const spacing = 14;
  const piers = Array.from({ length: road.length / spacing }).flatMap((_, i) => {
    const top = new Vector3().copy(road.pose(i * spacing, 0, -0.3).position);
    const below = road.near(top.x, top.z);
    const clear = below.gap > 10 || Math.abs(below.height - top.y) < 1;
    return top.y > 1 && clear
      ? [new Matrix4().makeScale(1, top.y - lawnHeight, 1).setPosition(top)]
      : [];
  });
  scatter(
    level,
    new BoxGeometry(2, 1, 2).translate(0, -0.5, 0),
    matte('#b9bcc2'),
    piers,
  ).castShadow = true;
}

function build(level: Level, player: Preset): Plan {
  const road = new Road(level, kw.play_circuit());
  pave(level, road);
  prop(level, road);
  road.startLine('#e23b2e');
  boostPad(level, road.pose(35, -3));
  boostPad(level, road.pose(290, 2.5));
  boostPad(level, road.pose(road.length - 80, 3));
  plain(level, ['#72b24e', '#6aa948'], [0, lawnHeight, 0]);
  forest(
    level,
    spots(420, 260, (x, z) => (road.near(x, z).gap > 13 ? lawnHeight : undefined)),
  );
  mountains(level, 520, '#5f9468');
  clouds(level, 110);

  const preset = player.model.name === 'arcade' ? player : presetNamed('buggy');
  const [, , length = 0] = preset.model.table.numbers(preset.def, 'chassis.size');
  const slot = (index: number) => road.grid(index, length + 0.5);
  return {
    weather: noon,
    start: slot(rivalCount),
    rivals: Array.from({ length: rivalCount }, (_, i) => ({ preset, start: slot(i) })),
    referee: (entrants) => new Race(level.world, road.track, entrants),
  };
}

export const race: Scene = {
  id: 'race',
  title: 'Race',
  element: 'land',
  preset: 'kart',
  controls: schemes.road,
  start: ({ preset, def }) => new WorldGame(preset, def, (level) => build(level, preset)),
};
