// Foam behind boats. Each fleck is placed by its age, so it goes back in time with the rest.
import {
  BufferGeometry,
  Float32BufferAttribute,
  MathUtils,
  Points,
  PointsMaterial,
  Vector3,
} from 'three';
import { tickRate } from '../game/game';
import { kw, outAll } from '../kartwheel';
import type { kw_water_def } from '../kartwheel';
import { pattern } from './paint';

const ticksOfLife = 70;
const ticksKept = 32 * tickRate;
/** How fast the wake widens, in m/s. */
const spread = 2.2;

interface Fleck {
  tick: number;
  origin: Vector3;
  drift: Vector3;
}

export class Foam extends Points {
  private flecks: Fleck[] = [];

  constructor(private readonly water: kw_water_def) {
    const { map } = pattern((pen) => {
      pen.fillStyle = 'white';
      pen.arc(0.5, 0.5, 0.45, 0, 2 * Math.PI);
      pen.fill();
    });
    const look = { map, size: 0.6, vertexColors: true, transparent: true, depthWrite: false };
    super(new BufferGeometry(), new PointsMaterial(look));
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  /** Forgets the flecks from `tick` on, and those that are too old to come back to. */
  rewind(tick: number): void {
    this.flecks.length = this.flecks.findLastIndex((fleck) => fleck.tick < tick) + 1;
    if (tick % tickRate === 0) {
      this.flecks = this.flecks.filter((fleck) => fleck.tick > tick - ticksKept);
    }
  }

  /** `beam` runs from the middle of the stern to its side. */
  shed(tick: number, stern: Vector3, beam: Vector3): void {
    for (const side of [-1, MathUtils.randFloatSpread(1), 1]) {
      const origin = new Vector3()
        .randomDirection()
        .multiplyScalar(beam.length() / 3)
        .add(stern)
        .addScaledVector(beam, side);
      const drift = beam.clone().setLength(side * spread * MathUtils.randFloat(0, 1));
      this.flecks.push({ tick, origin, drift });
    }
  }

  update(time: number): void {
    const ageOf = (fleck: Fleck) => time * tickRate - fleck.tick;
    const live = this.flecks.filter((fleck) => ageOf(fleck) >= 0 && ageOf(fleck) < ticksOfLife);
    const places = live.map((fleck) =>
      fleck.origin.clone().addScaledVector(fleck.drift, ageOf(fleck) / tickRate),
    );
    const samples = outAll('kw_water_sample', live.length, (at) =>
      kw.water_evaluate(this.water, time, places, places.length, at),
    );
    const corners = samples.flatMap(({ point }) => [point.x, point.y + 0.15, point.z]);
    const shades = live.flatMap((fleck) => [1, 1, 1, 0.55 * (1 - ageOf(fleck) / ticksOfLife)]);
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(corners, 3))
      .setAttribute('color', new Float32BufferAttribute(shades, 4));
  }
}
