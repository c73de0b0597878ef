// A demolition derby. Collision rules decide who is hurt, and how each hit feels.
import { CylinderGeometry, MathUtils, Quaternion, Vector3 } from 'three';
import { borrow, copyIn, kw, KW, zeroed } from '../kartwheel';
import type {
  kw_rule_criteria,
  kw_event,
  kw_rule_response,
  kw_rule,
  kw_vehicle_state,
  World,
} from '../kartwheel';
import type { Controls, Status } from '../game/game';
import { poseAt } from '../game/level';
import type { Level } from '../game/level';
import type { Entrants, Referee } from '../game/referee';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import { presetNamed } from '../tuning/presets';
import { checker, pattern, solidMesh } from '../view/paint';
import { evening } from '../view/weather';
import { clouds, dice, plain } from './landscape';
import { crates, prism } from './props';
import type { Scene } from './scene';

const radius = 48;
const fullHealth = 100;

function rule(
  name: string,
  priority: number,
  when: Partial<kw_rule_criteria>,
  target: Partial<kw_rule_response>,
): kw_rule {
  const base = kw.rule_defaults();
  const steady = { ...base.then.source, rotation: 0 };
  return {
    ...base,
    name,
    priority,
    when: { ...base.when, source: KW.KIND_VEHICLE, ...when },
    then: {
      ...base.then,
      normal: KW.NORMAL_FLATTEN,
      source: steady,
      target: { ...base.then.target, ...target },
    },
  };
}

function addRules(world: World): void {
  const degrees = MathUtils.degToRad;
  const noseFirst = { target: KW.KIND_VEHICLE, max_angle: degrees(50) };
  const onTheFlank = { min_target_angle: degrees(55), max_target_angle: degrees(125) };
  const rules = [
    rule(
      't-bone',
      30,
      { ...noseFirst, ...onTheFlank, min_speed_ratio: 0.4 },
      { damage: 15, damage_per_speed: 0.8, knock_speed: 9, knock_height: 2.5, knock_spin: 6 },
    ),
    rule(
      'ram',
      20,
      { ...noseFirst, min_speed_ratio: 0.2 },
      { damage_per_speed: 0.6, rebound: 4, rotation: 0.3 },
    ),
    rule(
      'smash',
      10,
      { target: KW.KIND_LOOSE, min_speed_ratio: 0.25 },
      { knock_speed: 12, knock_height: 3, knock_spin: 8 },
    ),
  ];
  borrow(copyIn('kw_rule', rules), (at) =>
    kw.world_set_rules(world, {
      ...kw.rule_set_defaults(),
      name: 'derby',
      rules: at,
      count: rules.length,
    }),
  );
}

class Derby implements Referee {
  state: { begun: boolean; cars: { health: number; stuck: number; backing: number }[] };

  constructor(
    private readonly world: World,
    private readonly entrants: Entrants,
  ) {
    const cars = entrants.map(() => ({ health: fullHealth, stuck: 0, backing: 0 }));
    this.state = { begun: false, cars };
  }

  // A rival makes for the next car that still runs, and backs off for a while when it is stuck.
  control(controls: Controls): void {
    const [ticksToGiveUp, ticksToBack, crawl] = [40, 70, 2];
    const { cars } = this.state;
    this.state.begun ||= controls.throttle !== 0;
    const field = this.entrants.map((entrant) => entrant.read());
    const running = field.filter((_, i) => (cars[i]?.health ?? 0) > 0);
    this.entrants.forEach(({ vehicle }, i) => {
      const [car, own] = [cars[i], field[i]];
      if (i === 0 || !car || !own) {
        return;
      }
      const prey = running[(running.indexOf(own) + 1 + (i % 2)) % running.length];
      let input = { ...zeroed('kw_input'), brake: 1 };
      if (this.state.begun && car.health > 0 && prey) {
        car.stuck = Math.abs(own.speed) < crawl && car.backing === 0 ? car.stuck + 1 : 0;
        car.backing = car.stuck > ticksToGiveUp ? ticksToBack : Math.max(car.backing - 1, 0);
        const way = car.backing > 0 ? -1 : 1;
        input = { ...input, brake: 0, throttle: 0.75 * way, steer: way * bearing(own, prey) };
      }
      kw.vehicle_set_input(this.world, vehicle, input);
    });
  }

  notice({ type, target, on_target }: kw_event): void {
    const hurt = this.entrants.findIndex(({ body }) => body.index === target.body.index);
    const car = type === KW.EVENT_COLLISION ? this.state.cars[hurt] : undefined;
    if (car) {
      car.health = Math.max(car.health - on_target.damage, 0);
    }
  }

  show(): void {
    this.entrants.forEach(({ view }, i) =>
      view.scorch(1 - (this.state.cars[i]?.health ?? 0) / fullHealth),
    );
  }

  status(): Status {
    const [own, ...rivals] = this.state.cars.map(({ health }) => Math.ceil(health));
    return [
      ['Health', own ? `${own} %` : 'Wrecked'],
      ['Rivals left', `${rivals.filter((health) => health > 0).length} / ${rivals.length}`],
    ];
  }
}

/** In radians, to the right. */
function bearing({ pose }: kw_vehicle_state, other: kw_vehicle_state): number {
  const { x, y, z, w } = pose.rotation;
  const way = new Vector3().subVectors(other.pose.position, pose.position);
  way.applyQuaternion(new Quaternion(x, y, z, w).invert());
  return Math.atan2(-way.x, way.z);
}

function onCircle(distance: number, share: number, height = 0) {
  const angle = 2 * Math.PI * share;
  return poseAt([-distance * Math.sin(angle), height, -distance * Math.cos(angle)], angle);
}

function stadium(level: Level): void {
  const sides = 24;
  const wall = level.box((2.1 * Math.PI * radius) / sides, 3, 2);
  const paints = [checker('#ffc93c', '#22242a', 8, 2), '#e8e4da'];
  for (let i = 0; i < sides; i++) {
    level.add(wall, { name: 'wall', paint: paints[i % 2], pose: onCircle(radius, i / sides, 1.5) });
  }
  const roll = dice(sides);
  const crowd = pattern((pen) => {
    const seats = 16;
    pen.fillStyle = '#4a5060';
    pen.fillRect(0, 0, 1, 1);
    for (let i = 0; i < seats * seats; i++) {
      pen.fillStyle = `hsl(${roll(0, 360)} 60% ${roll(35, 85)}%)`;
      pen.fillRect(
        ((i % seats) + roll(0, 0.3)) / seats,
        Math.floor(i / seats) / seats,
        0.6 / seats,
        0.7 / seats,
      );
    }
  });
  crowd.map?.repeat.set(sides, 1.5);
  const stands = new CylinderGeometry(radius + 22, radius + 1, 11, sides, 1, true).translate(
    0,
    8,
    0,
  );
  level.decorate(solidMesh(stands.rotateY(Math.PI / sides), crowd)).castShadow = false;
}

function build(level: Level): Plan {
  plain(level, ['#b58657', '#ab7c4f']);
  clouds(level, 100);
  stadium(level);
  addRules(level.world);
  const hump = prism(8, [
    [-7, 0],
    [0, 1.6],
    [7, 0],
  ]);
  for (const x of [-20, 20]) {
    level.add(level.hull(hump), { name: 'hump', paint: '#c9503c', pose: poseAt([x, 0, 0]) });
  }
  crates(level, [0, 0, -14], 4);
  crates(level, [0, 0, 14], 4);
  const names = ['buggy', 'truck', 'buggy', 'buggy', 'truck', 'buggy'];
  const start = (index: number) => onCircle(0.7 * radius, index / (names.length + 1));
  return {
    weather: evening,
    start: start(0),
    rivals: names.map((name, i) => ({ preset: presetNamed(name), start: start(i + 1) })),
    referee: (entrants) => new Derby(level.world, entrants),
  };
}

export const arena: Scene = {
  id: 'arena',
  title: 'Arena',
  element: 'land',
  preset: 'truck',
  controls: schemes.road,
  start: ({ preset, def }) => new WorldGame(preset, def, build),
};
