// Ground, trees and clouds, which several scenes share.
import {
  Color,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshLambertMaterial,
  PlaneGeometry,
  Vector3,
} from 'three';
import type { BufferGeometry, Material } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { borrow, copyIn, kw } from '../kartwheel';
import { poseAt } from '../game/level';
import type { Level, Triple } from '../game/level';
import { checker, matte, tinted } from '../view/paint';

export type Relief = (x: number, z: number) => number;

const perlin = new ImprovedNoise();

/** Between about -1 and 1, with hills of about `size` across. */
export function hills(size: number, x: number, z: number, y = 0.5): number {
  const octave = (scale: number) =>
    perlin.noise((scale * x) / size, (scale * y) / size + 7.3, (scale * z) / size) / scale;
  return 1.4 * (octave(1) + octave(2.1) + octave(4.3));
}

/** Numbers from `low` to `high`. They are the same at each visit. */
export function dice(seed: number): (low: number, high: number) => number {
  MathUtils.seededRandom(seed);
  return (low, high) => MathUtils.lerp(low, high, MathUtils.seededRandom());
}

/** Gives each vertex the colour that `colorAt` finds for it. */
export function tint(look: BufferGeometry, colorAt: (corner: Vector3, normal: Vector3) => Color) {
  look.computeVertexNormals();
  const [corners, normals] = [look.getAttribute('position'), look.getAttribute('normal')];
  const colors = Array.from({ length: corners.count }, (_, i) =>
    colorAt(
      new Vector3().fromBufferAttribute(corners, i),
      new Vector3().fromBufferAttribute(normals, i),
    ).toArray(),
  );
  return look.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3));
}

/** Blends between colours that are given for rising values. */
export function ramp(value: number, ...stops: [number, string][]): Color {
  const color = new Color(stops[0]?.[1]);
  stops.forEach(([at, next], i) => {
    const from = stops[i - 1]?.[0];
    if (from !== undefined && value > from) {
      color.lerp(new Color(next), MathUtils.smoothstep(value, from, at));
    }
  });
  return color;
}

/** Sand at height 0, then grass, rock and snow, up to `peak`. */
export function wilderness(peak: number) {
  return ({ x, y, z }: Vector3, normal: Vector3): Color => {
    const share = y / peak + 0.04 * hills(40, x, z);
    const grass = ramp(
      share,
      [0.1, '#6fb04c'],
      [0.45, '#4c8a45'],
      [0.7, '#8b8a84'],
      [0.9, '#f4f6f8'],
    );
    return grass.lerp(new Color('#857d72'), 1 - MathUtils.smoothstep(normal.y, 0.6, 0.85));
  };
}

/** A square height field, whose middle is at the origin. */
export function terrain(
  level: Level,
  side: number,
  cells: number,
  relief: Relief,
  colorAt: (corner: Vector3, normal: Vector3) => Color,
): void {
  // three.js cuts each cell along the same diagonal as the library does.
  const look = new PlaneGeometry(side, side, cells, cells).rotateX(-Math.PI / 2);
  const corners = look.getAttribute('position');
  const heights = Float32Array.from({ length: corners.count }, (_, i) =>
    relief(corners.getX(i), corners.getZ(i)),
  );
  heights.forEach((height, i) => corners.setY(i, height));
  const def = {
    ...kw.height_field_defaults(),
    columns: cells + 1,
    rows: cells + 1,
    spacing: { x: side / cells, y: side / cells },
  };
  const field = borrow(copyIn('f32', heights), (at) =>
    kw.height_field_create({ ...def, heights: at }, null),
  );
  level.add(
    { shape: level.own(field), look: tint(look, colorAt) },
    { name: 'ground', paint: tinted(), flat: true },
  );
}

/** Flat ground at `height`, in squares of two shades, out to the horizon. */
export function plain(level: Level, shades: [string, string], [x, y, z]: Triple = [0, 0, 0]): void {
  const side = 3000;
  const square = 10;
  const look = new PlaneGeometry(side, side, 12, 12).rotateX(-Math.PI / 2).translate(0, 1, 0);
  level.add(
    { shape: level.box(side, 2, side).shape, look },
    {
      name: 'ground',
      paint: checker(...shades, side / square),
      pose: poseAt([x, y - 1, z]),
      flat: true,
    },
  );
}

export function scatter(
  level: Level,
  look: BufferGeometry,
  paint: Material,
  places: Matrix4[],
): InstancedMesh {
  const crowd = new InstancedMesh(look, paint, places.length);
  places.forEach((matrix, i) => crowd.setMatrixAt(i, matrix));
  return level.decorate(crowd);
}

const placed = (at: Vector3, x: number, y = x, z = x) =>
  new Matrix4().makeScale(x, y, z).setPosition(at);

/** Pines, with trunks that are solid. */
export function forest(level: Level, roots: Vector3[]): void {
  const roll = dice(roots.length);
  const places = roots.map((root) => placed(root, roll(0.8, 1.5)));
  const trunk = new CylinderGeometry(0.3, 0.4, 4, 5, 1, true);
  const lower = new ConeGeometry(2.6, 5, 6).translate(0, 4.4, 0);
  const upper = new ConeGeometry(1.8, 4, 6).translate(0, 6.8, 0);
  scatter(level, trunk, matte('#6b4a2f'), places).castShadow = true;
  for (const look of [lower, upper]) {
    const crowns = scatter(level, look, matte('white'), places);
    crowns.castShadow = true;
    roots.forEach(({ x, z }, i) =>
      crowns.setColorAt(i, ramp(hills(25, x, z), [-0.5, '#25683f'], [0.6, '#5c9c3c'])),
    );
  }
  const shape = kw.shape_capsule(0.45, 12);
  for (const root of roots) {
    level.add({ shape, look: trunk }, { name: 'tree', pose: poseAt(root.toArray()) });
  }
}

/** Those of `tries` random places within `reach` of the origin for which `heightAt` has an answer. */
export function spots(
  tries: number,
  reach: number,
  heightAt: (x: number, z: number) => number | undefined,
): Vector3[] {
  const roll = dice(tries);
  return Array.from({ length: tries }).flatMap(() => {
    const [x, z] = [roll(-reach, reach), roll(-reach, reach)];
    const y = heightAt(x, z);
    return y === undefined ? [] : [new Vector3(x, y, z)];
  });
}

export function clouds(level: Level, height: number, reach = 900): void {
  const roll = dice(height);
  const puffs = Array.from({ length: 40 }).flatMap(() => {
    const center = new Vector3(
      roll(-reach, reach),
      roll(height, 1.5 * height),
      roll(-reach, reach),
    );
    return [-1, 0, 1].map((step) => {
      const size = roll(16, 24) * (step === 0 ? 1.4 : 1);
      return placed(new Vector3(28 * step, 0, roll(-10, 10)).add(center), size, 0.45 * size, size);
    });
  });
  const paint = new MeshLambertMaterial({ color: '#777', emissive: '#c8ced8', flatShading: true });
  scatter(level, new IcosahedronGeometry(1, 1), paint, puffs);
}

/** A ring of peaks to close the view. */
export function mountains(level: Level, distance: number, color: string): void {
  const roll = dice(distance);
  const count = 44;
  const peaks = Array.from({ length: count }, (_, i) => {
    const foot = new Vector3().setFromCylindricalCoords(
      distance * roll(1, 1.25),
      (2 * Math.PI * i) / count,
      0,
    );
    return placed(foot, roll(80, 150), roll(35, 110), roll(80, 150));
  });
  scatter(level, new ConeGeometry(1, 1, 7, 1, true).translate(0, 0.48, 0), matte(color), peaks);
}
