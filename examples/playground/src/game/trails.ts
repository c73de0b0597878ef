// What vehicles leave behind them: skid marks on land, and foam on water.
import { MathUtils, Vector3 } from 'three';
import { kw, KW } from '../kartwheel';
import type { kw_vehicle_state } from '../kartwheel';
import { Foam } from '../view/foam';
import { SkidMarks } from '../view/skid-marks';
import type { Entrant } from './entrant';
import type { Level } from './level';

/** Marks begin at the first of these speeds of sliding, in m/s, and are darkest at the second. */
const faint = 1.5;
const dark = 6;
const foamingSpeed = 3;

export class Trails {
  private readonly skidMarks: SkidMarks;
  private readonly foam?: Foam;

  constructor(
    level: Level,
    private readonly entrants: Entrant[],
  ) {
    this.skidMarks = level.decorate(new SkidMarks());
    this.foam = level.water && level.decorate(new Foam(level.water.def));
  }

  /** Adds the trails of `tick`, in place of any from then on. */
  leave(tick: number): void {
    this.skidMarks.rewind(tick);
    this.foam?.rewind(tick);
    this.entrants.forEach((entrant, i) => {
      const state = entrant.read();
      state.wheels.forEach(({ contact, normal, slip }, wheel) => {
        const strength = MathUtils.smoothstep(slip, faint, dark);
        if (strength > 0) {
          const scuff = { point: contact, normal, strength, width: entrant.view.wheelWidth };
          this.skidMarks.extend(i * KW.WHEEL_COUNT + wheel, tick, scuff);
        }
      });
      this.churn(tick, state, entrant.view.size);
    });
  }

  show(tick: number, time: number): void {
    this.skidMarks.showUpTo(tick);
    this.foam?.update(time);
  }

  private churn(
    tick: number,
    { medium, air_time, speed, pose }: kw_vehicle_state,
    size: Vector3,
  ): void {
    if (medium === KW.MEDIUM_WATER && air_time === 0 && speed > foamingSpeed) {
      const turned = (x: number, z: number) =>
        new Vector3().copy(kw.quat_rotate(pose.rotation, { x, y: 0, z }));
      this.foam?.shed(tick, turned(0, -size.z / 3).add(pose.position), turned(size.x / 2, 0));
    }
  }
}
