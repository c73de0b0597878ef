// A small planet to skim, to tumble over and to leave.
import {
  ConeGeometry,
  DoubleSide,
  IcosahedronGeometry,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  RingGeometry,
  Vector3,
} from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { kw, KW, out, outAll } from '../kartwheel';
import type { kw_pose, World } from '../kartwheel';
import type { Entrant } from '../game/entrant';
import { Order } from '../game/game';
import type { Controls, Status } from '../game/game';
import { poseAt } from '../game/level';
import type { Level, Triple } from '../game/level';
import type { Referee } from '../game/referee';
import { schemes } from '../game/schemes';
import { WorldGame } from '../game/world-game';
import type { Plan } from '../game/world-game';
import { gloss, matte, tinted } from '../view/paint';
import type { Weather } from '../view/weather';
import { dice, hills, ramp, scatter, tint } from './landscape';
import type { Scene } from './scene';

const radius = 900;
const atmosphere = 400;
/** On so small a world, Earth's would leave a skimming ship close to orbit. */
const gravity = 20;
const center: Triple = [0, 0, 0];
const pole = new Vector3(0, 1, 0);

const weather: Weather = {
  zenith: '#3b2f8f',
  horizon: '#f2a6b8',
  bounce: '#b892b8',
  sunlight: '#ffe9d6',
  sun: [-0.55, 0.7, 0.45],
  visibility: 1300,
  planet: { center, radius, atmosphere },
};

function heightToward(up: Vector3): number {
  const { x, y, z } = up.clone().setLength(radius);
  return 12 * hills(240, x, z, y) + 0.5 * hills(30, x, z, y);
}

function groundToward(way: Vector3, height = 0): kw_pose {
  const up = way.clone().normalize();
  return {
    position: up.clone().setLength(radius + heightToward(up) + height),
    rotation: new Quaternion().setFromUnitVectors(pole, up),
  };
}

class MissionControl implements Referee {
  constructor(
    private readonly world: World,
    private readonly player: Entrant,
  ) {}

  // From below and to one side, off the centre, and hard enough to tumble it.
  control({ orders }: Controls): void {
    if (orders & Order.hit) {
      const { world, player } = this;
      const { pose } = player.read();
      const [tumbleSpeed = 0] = player.preset.model.table.numbers(
        player.def,
        'reactions.tumble_speed',
      );
      const blow = new Vector3(0.5, 1, 0).setLength(1.1 * tumbleSpeed * this.ship().mass);
      const { position } = kw.pose_compose(pose, poseAt([-0.5, 0, 1]));
      kw.ship_hit(world, player.vehicle, kw.quat_rotate(pose.rotation, blow), position);
    }
  }

  status(): Status {
    const { phase, stall_time, shared } = this.ship();
    const mostly = (parameter: number) => (shared.parameters[parameter] ?? 0) > 0.5;
    const modes: [string, boolean][] = [
      ['Tumbling', phase === KW.SHIP_PHASE_TUMBLING],
      ['Recovering', phase === KW.SHIP_PHASE_RECOVERING],
      ['Stalled', stall_time > 0],
      ['In space', mostly(KW.SHIP_PARAM_SPACE)],
      ['Flying', mostly(KW.SHIP_PARAM_FLIGHT)],
    ];
    const altitude = new Vector3().copy(this.player.read().pose.position).length() - radius;
    return [
      ['Mode', modes.find(([, applies]) => applies)?.[0] ?? 'Skimming'],
      ['Altitude', `${Math.round(altitude)} m`],
    ];
  }

  private ship() {
    return out('kw_ship_state', (at) => kw.ship_read(this.world, this.player.vehicle, at));
  }
}

function globe(level: Level): void {
  const look = mergeVertices(
    new IcosahedronGeometry(1, 56).deleteAttribute('normal').deleteAttribute('uv'),
  );
  const corners = look.getAttribute('position');
  for (let i = 0; i < corners.count; i++) {
    const up = new Vector3().fromBufferAttribute(corners, i);
    corners.setXYZ(i, ...up.setLength(radius + heightToward(up)).toArray());
  }
  tint(look, (corner) =>
    ramp(
      corner.length() - radius,
      [-9, '#2fa3a8'],
      [-3, '#7a5fb0'],
      [3, '#c96f8e'],
      [10, '#f5c08a'],
    ),
  );
  level.add(level.mesh(look, 0.4), { name: 'planet', paint: tinted(), flat: true });
}

function crystals(level: Level): void {
  const roll = dice(3);
  const paint = gloss('#63e6e2');
  const solids = [6, 12, 24].map((height) =>
    level.hull(new ConeGeometry(1 + height / 8, height, 5).translate(0, height / 2, 0)),
  );
  for (const solid of solids) {
    const places: Matrix4[] = [];
    for (let i = 0; i < 700; i++) {
      const way = new Vector3(roll(-1, 1), roll(-1, 1), roll(-1, 1)).normalize();
      const pose = kw.pose_compose(
        groundToward(way, -1.5),
        poseAt([0, 0, 0], roll(0, 6), roll(0, 0.3)),
      );
      if (way.distanceTo(pole) * radius > 30) {
        level.add(solid, { name: 'crystal', pose });
        places.push(
          new Matrix4().fromArray(
            outAll('f32', 16, (at) => kw.pose_matrix(pose, new Vector3(), at)),
          ),
        );
      }
    }
    scatter(level, solid.look, paint, places).castShadow = true;
  }
}

function neighbour(level: Level): void {
  const at = poseAt([-2000, 1300, 5000], 0, 1.2, 0.4);
  const ball = Object.assign(matte('#e8b878'), { fog: false, flatShading: false });
  const dust = new MeshBasicMaterial({ color: '#f6e2c4', fog: false, side: DoubleSide });
  level.decorate(new Mesh(new IcosahedronGeometry(450, 8), ball), at);
  level.decorate(new Mesh(new RingGeometry(620, 820, 64), dust), at);
}

function build(level: Level): Plan {
  globe(level);
  crystals(level);
  neighbour(level);
  return {
    weather,
    start: groundToward(pole, 1),
    lowest: -Infinity,
    fixed: {
      'planet.center': center,
      'planet.radius': [radius],
      'planet.gravity': [gravity],
      'planet.atmosphere': [atmosphere],
    },
    referee: ([player]) => new MissionControl(level.world, player),
  };
}

export const planet: Scene = {
  id: 'planet',
  title: 'Planet',
  element: 'space',
  preset: 'skimmer',
  controls: schemes.ship,
  start: ({ preset, def }) => new WorldGame(preset, def, build),
};
