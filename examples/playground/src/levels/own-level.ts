// A scene made of the user's own file.
import { Box3, DoubleSide, Group, Matrix4, Triangle, Vector3 } from 'three';
import type { BufferGeometry } from 'three';
import { kw, out } from '../kartwheel';
import type { kw_pose, World } from '../kartwheel';
import { Judge } from '../game/judge';
import { poseAt } from '../game/level';
import type { Level, Triple } from '../game/level';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import { clouds, plain } from '../scenes/landscape';
import type { Scene } from '../scenes/scene';
import { tinted } from '../view/paint';
import { noon } from '../view/weather';
import type { LevelFile } from './read-level';

export interface Fit {
  /** Metres in one of the file's units. */
  scale: number;
  up: 'y' | 'z';
  /** Adds flat ground under the lowest point. */
  floor: boolean;
  /** Without it a level place is looked for near the middle. */
  start?: Triple;
}

function cornersOf(triangles: BufferGeometry): Vector3[] {
  const corners = triangles.getAttribute('position');
  return Array.from({ length: corners.count }, (_, i) =>
    new Vector3().fromBufferAttribute(corners, i),
  );
}

/** Ground faces up with nothing to cancel it, and a level is wider than it is high. */
export function guessFit({ triangles, model }: LevelFile): Fit {
  const corners = triangles.getAttribute('position');
  const facing = new Vector3();
  const triangle = new Triangle();
  for (let i = 0; i + 2 < corners.count; i += 3) {
    triangle.setFromAttributeAndIndices(corners, i, i + 1, i + 2);
    facing.addScaledVector(triangle.getNormal(new Vector3()), triangle.getArea());
  }
  const size = new Box3().setFromPoints(cornersOf(triangles)).getSize(new Vector3());
  const liesFlatOnZ = size.z < size.y && size.z < size.x && facing.z > Math.abs(facing.y);
  return { scale: 1, up: !model && liesFlatOnZ ? 'z' : 'y', floor: true };
}

function groundUnder(world: World, x: number, z: number, bounds: Box3) {
  const from = { x, y: bounds.max.y + 1, z };
  const travel = { x: 0, y: bounds.min.y - from.y - 2, z: 0 };
  const hit = out('kw_hit', (at) => kw.world_cast_ray(world, from, travel, null, at));
  return hit.body.generation === 0 ? undefined : hit.point.y;
}

// Spirals out from `middle` to the first place that is level for a few lengths ahead.
function findStart(world: World, bounds: Box3, middle: Vector3): kw_pose {
  const [tries, spacing, goldenAngle, evenness] = [2000, 1.5, 2.4, 0.4];
  const feelers = [
    [1.5, -2],
    [-1.5, -2],
    [1.5, 2],
    [-1.5, 2],
    [0, -7],
    [0, 6],
    [0, 12],
  ] as const;
  for (let i = 0; i < tries; i++) {
    const { x, z } = new Vector3()
      .setFromCylindricalCoords(spacing * Math.sqrt(i), goldenAngle * i, 0)
      .add(middle);
    const y = groundUnder(world, x, z, bounds) ?? NaN;
    const rises = feelers.map(
      ([dx, dz]) => (groundUnder(world, x + dx, z + dz, bounds) ?? NaN) - y,
    );
    if (rises.every((rise) => Math.abs(rise) < evenness)) {
      return poseAt([x, y + Math.max(...rises, 0), z]);
    }
  }
  return poseAt([
    middle.x,
    groundUnder(world, middle.x, middle.z, bounds) ?? bounds.max.y,
    middle.z,
  ]);
}

function build(level: Level, file: LevelFile, fit: Fit): Plan {
  const matrix = new Matrix4()
    .makeRotationX(fit.up === 'z' ? -Math.PI / 2 : 0)
    .scale(new Vector3().setScalar(fit.scale));
  const look = file.triangles.clone().applyMatrix4(matrix);
  look.computeVertexNormals();
  const paint = file.model ? undefined : Object.assign(tinted(), { side: DoubleSide });
  level.add(level.mesh(look, 0.3), { name: file.name, paint });
  if (file.model) {
    level.decorate(new Group().add(file.model.clone())).applyMatrix4(matrix);
  }
  const corners = cornersOf(look);
  const bounds = new Box3().setFromPoints(corners);
  const size = bounds.getSize(new Vector3());
  if (fit.floor) {
    plain(level, ['#aeb4bc', '#a5abb4'], bounds.min.y - 0.05);
  }
  clouds(level, Math.max(bounds.max.y, 0) + 100);
  // The mean of the corners is where the detail is, which the middle of the bounds may not be.
  const middle = corners
    .reduce((sum, corner) => sum.add(corner), new Vector3())
    .divideScalar(corners.length);
  const triangles = (corners.length / 3).toLocaleString('en');
  const sizes = size
    .toArray()
    .map((each) => each.toFixed(0))
    .join(' × ');
  return {
    weather: { ...noon, visibility: Math.max(noon.visibility, size.length()) },
    start: fit.start ? poseAt(fit.start) : findStart(level.world, bounds, middle),
    lowest: bounds.min.y - 30,
    referee: () => new Judge([[`${triangles} triangles`, `${sizes} m`]]),
  };
}

export function ownLevel(file: LevelFile, fit: Fit): Scene {
  return {
    id: 'level',
    title: 'Your level',
    element: 'land',
    preset: 'buggy',
    controls: schemes.stunts,
    start: ({ preset, def }) => new WorldGame(preset, def, (level) => build(level, file, fit)),
  };
}
