// What the vehicle did, in the axes of one of its curves.
import { MathUtils } from 'three';
import { tickRate } from '../game/game';
import type { Reading } from '../game/game';
import { kw, out } from '../kartwheel';
import type { kw_curve } from '../kartwheel';
import type { Field } from './fields';
import type { Tuning } from './tuning';
import { keysOf } from './write-file';

export type Point = [x: number, y: number];

export interface Gauged {
  /** Where on the curve it is now. */
  place?: Point;
  measured?: Point[];
}

/** A stick counts as full from here. */
const full = 0.98;

export function curveOf(numbers: readonly number[]): kw_curve {
  const keys = keysOf(numbers).map(([x, y]) => ({ x, y }));
  return { count: keys.length, keys };
}

/** The last unbroken run of readings for which `holds`. */
function lastRun(readings: Reading[], holds: (reading: Reading) => boolean): Reading[] {
  const end = readings.findLastIndex(holds) + 1;
  const start = readings.slice(0, end).findLastIndex((reading) => !holds(reading)) + 1;
  return readings.slice(start, end);
}

// A run is laid over the curve from the point that has the speed that it began with.
function gaugeVelocity(
  curve: kw_curve,
  seconds: number,
  now: Reading,
  run: Reading[],
  shareOf: (reading: Reading) => number,
): Gauged {
  const made = out('kw_velocity_curve', (at) => kw.velocity_curve_make(curve, at));
  // The library counts time from where the curve crosses zero.
  const [first = 0] = made.times;
  const stretch = (1 - (curve.keys[0]?.x ?? 0)) / (1 - first);
  const along = (time: number) => 1 - (1 - time) * stretch;
  const timeOf = (reading: Reading) => kw.velocity_curve_time(made, shareOf(reading));
  const [start = now] = run;
  const startTime = timeOf(start);
  const x = along(timeOf(now));
  return {
    place: [x, kw.curve_evaluate(curve, x)],
    measured: run.map((each) => [
      along(startTime + (each.tick - start.tick) / tickRate / seconds),
      shareOf(each),
    ]),
  };
}

/** `readings` ends with the present. */
export function gauge({ table, def }: Tuning, path: string, readings: Reading[]): Gauged {
  const now = readings.at(-1);
  const curve = curveOf(table.numbers(def, path));
  const number = (at: string) => table.numbers(def, at)[0] ?? 1;
  const placeAt = (x: number): Point => [x, kw.curve_evaluate(curve, x)];
  const atFullLock = (reading: Reading) => Math.abs(reading.steer) >= full;
  if (!now) {
    return {};
  }
  switch (path) {
    case 'drive.curve': {
      const run = lastRun(readings, ({ throttle }) => throttle >= full);
      return gaugeVelocity(
        curve,
        number('drive.time_to_top_speed'),
        now,
        run,
        (it) => it.speed / it.topSpeed,
      );
    }
    case 'steering.curve': {
      const shareOf = (it: Reading) =>
        Math.abs(it.yawRate * it.turnRadius) / Math.max(Math.abs(it.speed), 1);
      return gaugeVelocity(
        curve,
        number('steering.time_to_full_turn'),
        now,
        lastRun(readings, atFullLock),
        shareOf,
      );
    }
    case 'steering.turn_radius': {
      const windUp = Math.ceil(tickRate * number('steering.time_to_full_turn'));
      const run = lastRun(readings, atFullLock).slice(windUp);
      const measured = run.map(({ speed, yawRate }): Point => [
        Math.abs(speed),
        Math.abs(speed / yawRate),
      ]);
      return { place: placeAt(Math.abs(now.speed)), measured };
    }
    case 'engine.torque': {
      const [idle, redLine] = [number('engine.idle_rpm'), number('engine.max_rpm')];
      return { place: placeAt(MathUtils.inverseLerp(idle, redLine, now.rpm ?? idle)) };
    }
    default:
      return isOverSpeed(table.find(path)) ? { place: placeAt(Math.abs(now.speed)) } : {};
  }
}

export const isOverSpeed = (field: Field) => field.help.includes('speed in m/s');
