// A scene made of the user's own file.
import { Box3, Float32BufferAttribute, Group, Matrix4, Triangle, Vector3 } from 'three';
import type { BufferGeometry, Material } from 'three';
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
import { checker } from '../view/paint';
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

/** Whether the ground is level under a vehicle at `spot`, with room behind it and ahead. */
function isClear(world: World, spot: Vector3, bounds: Box3): boolean {
  const evenness = 0.4;
  const feelers = [-1.5, 1.5].flatMap((x) => [-2, 2, 8].map((z) => ({ x, z })));
  const isLevel = feelers.every(
    ({ x, z }) =>
      Math.abs((groundUnder(world, spot.x + x, spot.z + z, bounds) ?? NaN) - spot.y) < evenness,
  );
  const room = { x: 4, y: 3, z: 24 };
  const above = poseAt([spot.x, spot.y + evenness + room.y / 2, spot.z + room.z / 6]);
  return (
    isLevel &&
    out('u32', (count) =>
      kw.world_overlap(world, kw.shape_box(room), above, null, null, 0, count),
    ) === 0
  );
}

// Spirals out from `middle`.
function findStart(world: World, bounds: Box3, middle: Vector3): kw_pose {
  const [tries, spacing, goldenAngle] = [2000, 1.5, 2.4];
  for (let i = 0; i < tries; i++) {
    const spot = new Vector3()
      .setFromCylindricalCoords(spacing * Math.sqrt(i), goldenAngle * i, 0)
      .add(middle);
    const height = groundUnder(world, spot.x, spot.z, bounds);
    if (height !== undefined && isClear(world, spot.setY(height), bounds)) {
      return poseAt(spot.toArray());
    }
  }
  return poseAt([
    middle.x,
    groundUnder(world, middle.x, middle.z, bounds) ?? bounds.max.y,
    middle.z,
  ]);
}

// Faint squares, laid on from above, show speed and slope on a bare mesh.
function squared(look: BufferGeometry): Material {
  const square = 4;
  const spots = cornersOf(look).flatMap(({ x, z }) => [x / square, z / square]);
  look.setAttribute('uv', new Float32BufferAttribute(spots, 2));
  return Object.assign(checker('white', '#e6e6e6', 1), { vertexColors: true });
}

function build(level: Level, file: LevelFile, fit: Fit): Plan {
  const matrix = new Matrix4()
    .makeRotationX(fit.up === 'z' ? -Math.PI / 2 : 0)
    .scale(new Vector3().setScalar(fit.scale));
  const look = file.triangles.clone().applyMatrix4(matrix);
  look.computeVertexNormals();
  const paint = file.model ? undefined : squared(look);
  level.add(level.mesh(look, 0.3), { name: file.name, paint });
  if (file.model) {
    level.decorate(new Group().add(file.model.clone())).applyMatrix4(matrix);
  }
  const corners = cornersOf(look);
  const bounds = new Box3().setFromPoints(corners);
  const size = bounds.getSize(new Vector3());
  const center = bounds.getCenter(new Vector3());
  if (fit.floor) {
    plain(level, ['#8fb573', '#86ac6b'], [center.x, bounds.min.y - 0.05, center.z]);
  }
  // Something too small to start on is put ahead.
  const runUp = 15;
  const isSmall = fit.floor && size.length() < 2 * runUp;
  const start =
    fit.start ?? (isSmall ? ([center.x, bounds.min.y, bounds.min.z - runUp] as Triple) : undefined);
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
    start: start ? poseAt(start) : findStart(level.world, bounds, middle),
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
