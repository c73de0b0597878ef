// A course for the jelly car: hills, a bridge, a press, a low tunnel, a wall and a heap of jellies.
import { ConeGeometry, CylinderGeometry, IcosahedronGeometry, PlaneGeometry } from 'three';
import type { BufferGeometry } from 'three';
import { kw, KW, out } from '../kartwheel';
import type { kw_jelly_body, kw_jelly_body_def, kw_jelly_pose, kw_jelly_shape } from '../kartwheel';
import { JellyGame } from '../game/jelly-game';
import type { Course, Jelly } from '../game/jelly-game';
import { schemes } from '../game/schemes';
import type { JellyLook, JellyView } from '../view/jelly-view';
import { checker, solidMesh } from '../view/paint';
import { dice } from './landscape';
import type { Scene } from './scene';

const along = { bridge: 34, press: 58, tunnel: 76, wall: 94, heap: 112, finish: 128 };
const planks = 6;
const plankLength = 2;
const bed = -30;

const grass = { color: '#86c65a', face: '#9c7350', depth: 5 };
const stone = { color: '#98a2b3', depth: 3 };
const wood = { color: '#d9a560', depth: 3 };
const flavours = ['#ff7ab8', '#7ee081', '#ffc93c', '#6ec6ff', '#b98cff'];

const at = (x: number, y: number): kw_jelly_pose => ({ position: { x, y }, angle: 0 });

const box = (x: number, y: number, spacing = 0) =>
  out('kw_jelly_shape', (shape) => kw.jelly_shape_box(shape, { x, y }, spacing));
const ring = (radius: number) =>
  out('kw_jelly_shape', (shape) => kw.jelly_shape_ring(shape, radius, 14));

function hillside(): kw_jelly_shape {
  const [first, length, steps] = [5, 26, 52];
  const crests = Array.from({ length: steps + 1 }, (_, i) => ({
    x: first + (length * i) / steps,
    y: 1.2 * Math.sin((2 * Math.PI * i) / steps) ** 2,
  }));
  const rest = [
    [along.bridge, 0],
    [along.bridge, bed],
    [-40, bed],
    [-40, 6],
    [-12, 6],
    [-10, 0],
  ] as const;
  const corners = [...crests, ...rest.map(([x, y]) => ({ x, y }))];
  return out('kw_jelly_shape', (shape) =>
    kw.jelly_shape_polygon(shape, corners, corners.length, 0),
  );
}

class Builder {
  constructor(
    private readonly world: Jelly,
    private readonly view: JellyView,
  ) {}

  add(
    shape: kw_jelly_shape,
    pose: kw_jelly_pose,
    look: JellyLook,
    def: Partial<kw_jelly_body_def> = { motion: KW.MOTION_STATIC },
  ): kw_jelly_body {
    const body = kw.jelly_body_create(
      this.world,
      { ...kw.jelly_body_defaults(), ...def },
      shape,
      pose,
    );
    this.view.looks.set(body.index, look);
    return body;
  }

  // Planks are hinged at their top corners, and the outermost corners are nailed to the banks.
  bridge(): void {
    const firm = { mass: 6, matching: { frequency: 25, damping: 1 } };
    const plank = box(plankLength, 0.35, 1);
    const topCorner = (side: number) =>
      plank.points.findIndex(
        ({ position }) => position.y > 0 && position.x === (side * plankLength) / 2,
      );
    const [left, right] = [topCorner(-1), topCorner(1)];
    let last: kw_jelly_body | undefined;
    for (let i = 0; i < planks; i++) {
      const nailed = (point: number) =>
        (i === 0 && point === left) || (i === planks - 1 && point === right);
      const points = plank.points.map((point, index) => ({
        ...point,
        pinned: Number(nailed(index)),
      }));
      const body = this.add(
        { ...plank, points },
        at(along.bridge + plankLength * (i + 0.5), -0.175),
        wood,
        firm,
      );
      if (last) {
        kw.jelly_weld_create(this.world, last, right, body, left);
      }
      last = body;
    }
  }

  heap(): void {
    const rows = 4;
    for (let row = 0; row < rows; row++) {
      for (let i = 0; i < rows - row; i++) {
        const look = { color: flavours[(2 * row + i) % flavours.length] ?? '', depth: 1.4 };
        const pose = at(along.heap + 1.05 * (i + row / 2), 0.5 + 0.95 * row);
        this.add(row < rows - 1 ? box(0.9, 0.9, 0.45) : ring(0.45), pose, look, { mass: 0.4 });
      }
    }
  }

  backdrop(): void {
    const roll = dice(7);
    const put = (look: BufferGeometry, paint: Parameters<typeof solidMesh>[1]) =>
      this.view.add(solidMesh(look, paint));
    for (let x = -60; x < 220; x += roll(9, 16)) {
      const size = roll(12, 20);
      const z = roll(-90, -40);
      put(
        new IcosahedronGeometry(size, 1).scale(1.5, 1, 1).translate(x, -9, z),
        z < -65 ? '#8fbf9a' : '#79b56c',
      );
      put(new ConeGeometry(2, 12, 6).translate(x + 5, roll(-4, -1), roll(-22, -12)), '#3f8a4a');
    }
    put(new PlaneGeometry(1200, 600).rotateX(-Math.PI / 2).translate(0, -6, 0), '#5aa3c9');
    put(new CylinderGeometry(0.06, 0.06, 4).translate(along.finish, 2, -1.5), '#f4f1ea');
    put(
      new PlaneGeometry(1.8, 1.2).translate(along.finish + 0.9, 3.4, -1.5),
      checker('#f2f2ee', '#22242a', 6, 4),
    );
  }
}

function build(world: Jelly, view: JellyView): Course {
  const builder = new Builder(world, view);
  const farBank = along.bridge + planks * plankLength;
  builder.add(hillside(), at(0, 0), grass);
  builder.bridge();
  builder.add(box(120, -bed), at(farBank + 60, bed / 2), grass);
  builder.add(box(7, 4), at(along.tunnel, 3), stone);
  builder.heap();
  builder.add(box(1, 3), at(along.wall, 1.5), stone);
  builder.add(box(20, 8), at(along.finish + 22, 4), grass);
  builder.backdrop();

  const stroke = { low: 1.45, height: 3.2, rate: 1.3 };
  const press = builder.add(box(4, 2), at(along.press, stroke.low + stroke.height), stone, {
    motion: KW.MOTION_KINEMATIC,
  });
  const restarts = [farBank + 3, along.tunnel - 8, along.wall - 9, along.wall + 4];
  return {
    starts: [at(0, 1), ...restarts.map((x) => at(x, 1))],
    finish: along.finish,
    control(time) {
      const rise = -0.5 * stroke.height * stroke.rate * Math.sin(stroke.rate * time);
      kw.jelly_body_set_velocity(world, press, { x: 0, y: rise }, 0);
    },
  };
}

export const jelly: Scene = {
  id: 'jelly',
  title: 'Jelly',
  element: 'jelly',
  preset: 'jelly_car',
  controls: schemes.jelly,
  start: ({ def }) => new JellyGame(def, build),
};
