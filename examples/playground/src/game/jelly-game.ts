// A scene in a jelly world, which is the plane z = 0.
import { Group, Vector3 } from 'three';
import type { PerspectiveCamera } from 'three';
import { changed, kw, listen, out, outAll, stopListening, zeroed } from '../kartwheel';
import type {
  kw_jelly_car,
  kw_jelly_car_state,
  kw_jelly_pose,
  kw_jelly_state,
  kw_vec2,
  Pointer,
} from '../kartwheel';
import type { Def } from '../tuning/fields';
import { JellyView } from '../view/jelly-view';
import { discard } from '../view/paint';
import { noon } from '../view/weather';
import type { Weather } from '../view/weather';
import { Order, tickRate } from './game';
import type { Collision, Controls, Game, Reading, Status, Trial } from './game';

import { linesOf, snapshotOf } from './library-calls';
import { JellyButton } from './schemes';

export type Jelly = Pointer<'kw_jelly'>;

export interface Course {
  /** Where the car starts, or is put back once it has come so far: in order of x. */
  starts: [kw_jelly_pose, ...kw_jelly_pose[]];
  finish: number;
  /** Works the machinery, before each tick. */
  control(time: number): void;
}

const weather: Weather = { ...noon, sun: [-0.35, 0.75, 0.55], visibility: 500 };
const lowest = -12;
const eye = new Vector3(3, 2.6, 11);
const gaze = new Vector3(2, 0.8, 0);

export class JellyGame implements Game {
  onTick = (): void => undefined;
  readonly scenery = new Group();

  readonly focus = new Vector3();
  readonly fixedPaths = [];
  private readonly context = listen(() => this.onTick());
  private readonly world: Jelly;
  private readonly view = new JellyView();
  private readonly course: Course;
  private readonly car: kw_jelly_car;

  constructor(
    private tuned: Def,
    build: (world: Jelly, view: JellyView) => Course,
  ) {
    const hooks = { on_tick: kw.play_on_tick(), tick_context: this.context };
    this.world = kw.jelly_create({ ...kw.jelly_defaults(), tick_hz: tickRate, ...hooks });
    this.course = build(this.world, this.view);
    this.car = kw.jelly_car_create(this.world, tuned, this.course.starts[0]);
    const { chassis, tires, balloon } = this.readCar();
    this.view.looks.set(chassis.index, { color: '#f0462f', depth: 1.2 });
    this.view.looks.set(balloon.index, { color: '#ffc93c', depth: 1 });
    tires.forEach(({ index }) =>
      this.view.looks.set(index, { color: '#2b2e38', depth: 1.6, hub: true }),
    );
    this.scenery.add(this.view);
  }

  tick(): number {
    return Number(this.state().tick);
  }

  advance(seconds: number): void {
    kw.jelly_advance(this.world, seconds);
  }

  step(): void {
    kw.jelly_step(this.world);
  }

  save(): () => void {
    const { world, tuned } = this;
    const snapshot = snapshotOf((...room) => kw.jelly_save(world, ...room));
    return () => {
      kw.jelly_restore(world, snapshot, snapshot.length);
      this.tuned = tuned;
    };
  }

  hash(): bigint {
    return kw.jelly_hash(this.world);
  }

  def(): Def {
    return this.tuned;
  }

  retune(def: Def): void {
    kw.jelly_car_set_def(this.world, this.car, def);
    this.tuned = def;
  }

  control({ throttle, brake, pitch, buttons, orders }: Controls): void {
    const { world, car, course } = this;
    const { x, y } = this.readCar().pose.position;
    if (orders & Order.reset || y < lowest) {
      kw.jelly_car_reset(
        world,
        car,
        course.starts.findLast(({ position }) => position.x < x) ?? course.starts[0],
      );
    }
    const held = (button: number) => (buttons & button ? 1 : 0);
    const grow = held(JellyButton.grow) - held(JellyButton.shrink);
    kw.jelly_car_set_input(world, car, {
      throttle,
      brake,
      lean: pitch,
      grow,
      balloon: held(JellyButton.balloon),
    });
    course.control(this.state().time);
  }

  /** Jelly has no collision rules, so its touches are not listed. */
  settle(): Collision[] {
    return [];
  }

  trace(_: Collision, play: () => void): Trial[] {
    play();
    return [];
  }

  read(): Reading {
    const { velocity, input } = this.readCar();
    const def = out('kw_jelly_car_def', (at) => kw.jelly_car_get_def(this.world, this.car, at));
    return {
      tick: this.tick(),
      speed: velocity.x,
      topSpeed: def.drive.top_speed,
      yawRate: 0,
      turnRadius: Infinity,
      throttle: input.throttle,
      steer: 0,
    };
  }

  status(): Status {
    const { pose, scale } = this.readCar();
    const left = this.course.finish - pose.position.x;
    return [
      ['To the flag', left > 0 ? `${left.toFixed(0)} m` : 'Finished'],
      ['Size', `× ${scale.toFixed(1)}`],
    ];
  }

  show(): void {
    const outlines = this.outlines();
    this.view.update(outlines);
    const chassis = outlines.get(this.readCar().chassis.index) ?? [];
    this.focus.set(0, 0, 0);
    chassis.forEach(({ x, y }) =>
      this.focus.add({ x: x / chassis.length, y: y / chassis.length, z: 0 }),
    );
  }

  weatherAt(): Weather {
    return weather;
  }

  aim(camera: PerspectiveCamera): void {
    camera.fov = 45;
    camera.up.set(0, 1, 0);
    camera.position.copy(this.focus).add(eye);
    camera.lookAt(this.focus.clone().add(gaze));
  }

  draw(layers: number): number[][] {
    return linesOf(layers, (drawer) => kw.jelly_draw(this.world, drawer));
  }

  dispose(): void {
    kw.jelly_destroy(this.world);
    stopListening(this.context);
    discard(this.scenery);
  }

  private state(): kw_jelly_state {
    return out('kw_jelly_state', (at) => kw.jelly_read(this.world, at));
  }

  private readCar(): kw_jelly_car_state {
    return out('kw_jelly_car_state', (at) => kw.jelly_car_read(this.world, this.car, at));
  }

  /** By the index of each body. */
  private outlines(): Map<number, kw_vec2[]> {
    const { bodies, points: count } = this.state();
    const room = { ...zeroed('kw_jelly_picture'), outline_capacity: bodies, point_capacity: count };
    let found = 0;
    let points: kw_vec2[] = [];
    const runs = outAll('kw_jelly_outline', bodies, (outlines) => {
      points = outAll('kw_vec2', count, (pointsAt) => {
        const picture = { ...room, outlines, points: pointsAt };
        found = changed('kw_jelly_picture', picture, (at) =>
          kw.jelly_display_outlines(this.world, at),
        ).outline_count;
      });
    });
    return new Map(
      runs
        .slice(0, found)
        .map(({ body, first, count }) => [body.index, points.slice(first, first + count)]),
    );
  }
}
