// Ramps and loose things.
import { ExtrudeGeometry, PlaneGeometry, Shape, Vector2 } from 'three';
import type { BufferGeometry } from 'three';
import { poseAt } from '../game/level';
import type { Level, Triple } from '../game/level';
import type { kw_body, kw_pose } from '../kartwheel';
import { crate, pattern } from '../view/paint';

/** A side view, as (z, y), that is `width` across. */
export function prism(width: number, outline: [number, number][]): BufferGeometry {
  const shape = new Shape(outline.map((point) => new Vector2(...point)));
  return new ExtrudeGeometry(shape, { depth: width, bevelEnabled: false })
    .rotateY(-Math.PI / 2)
    .translate(width / 2, 0, 0);
}

/** An arc that rises along +Z from the origin, to `angle` at its lip. */
export function kicker(width: number, radius: number, angle: number): BufferGeometry {
  const facets = 12;
  const arc = Array.from({ length: facets + 1 }, (_, i): [number, number] => {
    const turned = (angle * i) / facets;
    return [radius * Math.sin(turned), radius * (1 - Math.cos(turned))];
  });
  return prism(width, [...arc, [radius * Math.sin(angle) + 1, 0]]);
}

/** `pose` is on the ground, and faces the way that the arrows point. */
export function boostPad(level: Level, pose: kw_pose): void {
  const [width, length] = [4, 6];
  const arrows = pattern((pen) => {
    pen.fillStyle = '#f0462f';
    pen.fillRect(0, 0, 1, 1);
    pen.fillStyle = '#ffe14d';
    pen.fill(new Path2D('M0 0L.5 .5L1 0V.5L.5 1L0 .5Z'));
  });
  arrows.map?.repeat.set(1, 3);
  const look = new PlaneGeometry(width, length).rotateX(-Math.PI / 2).translate(0, 0.05, 0);
  const shape = { ...level.box(width, 3, length).shape, surface: level.surface({ boost: 1.2 }) };
  level.add(
    { shape, look },
    { name: 'boost pad', paint: arrows, pose, flat: true, def: { trigger: 1 } },
  );
}

/** A pyramid of crates that faces along Z. */
export function crates(level: Level, [x, y, z]: Triple, rows: number, side = 1.2): kw_body[] {
  const paint = crate();
  const solid = level.box(side, side, side);
  return Array.from({ length: rows }).flatMap((_, row) =>
    Array.from({ length: rows - row }, (_, i) => {
      const across = 1.1 * side * (i - (rows - row - 1) / 2);
      const pose = poseAt([x + across, y + side * (row + 0.5), z]);
      return level.add(solid, { name: 'crate', paint, pose, mass: 12 });
    }),
  );
}
