// A race through waypoints, on water or in the air, against the library's pilots.
import { Vector3 } from 'three';
import { borrow, changed, copyIn, kw, out } from '../kartwheel';
import type { kw_pilot, kw_route, kw_vehicle_state, kw_waypoint, World } from '../kartwheel';
import { tickRate } from './game';
import type { Controls, Status } from './game';
import { lapTime } from './race';
import type { Entrants, Referee } from './referee';

export class RouteRace implements Referee {
  /** The player has a pilot too, which only counts the waypoints. */
  state = { pilots: [] as kw_pilot[], time: 0, lapStart: 0, bestLap: Infinity };

  constructor(
    private readonly world: World,
    private readonly waypoints: kw_waypoint[],
    private readonly entrants: Entrants,
    private readonly showNext: (waypoint: number) => void,
  ) {}

  control(controls: Controls, time: number): void {
    const { state, waypoints } = this;
    const field = this.entrants.map((entrant) => entrant.read());
    state.time = time;
    if (state.pilots.length === 0 && controls.throttle > 0) {
      state.lapStart = time;
      state.pilots = field.map(({ pose }, i) => {
        const def = { ...kw.pilot_defaults(), pace: 0.95 - 0.05 * i };
        return out('kw_pilot', (at) => kw.pilot_start(at, def, pose.position));
      });
    }
    const laps = state.pilots[0]?.laps;
    state.pilots = borrow(copyIn('kw_waypoint', waypoints), (at) => {
      const route = { waypoints: at, count: waypoints.length, closed: 1 };
      return state.pilots.map((pilot, i) => this.fly(pilot, route, field, i));
    });
    if (state.pilots[0]?.laps !== laps) {
      state.bestLap = Math.min(state.bestLap, time - state.lapStart);
      state.lapStart = time;
    }
  }

  show(): void {
    this.showNext(this.next());
  }

  status(): Status {
    const { pilots, time, lapStart, bestLap } = this.state;
    const [own] = pilots;
    if (!own) {
      return [['Ready', 'Throttle up to start']];
    }
    const ahead = pilots.filter((it) => (it.passed - own.passed || own.distance - it.distance) > 0);
    return [
      ['Place', `${ahead.length + 1} / ${pilots.length}`],
      [`Gate ${this.next() + 1} / ${this.waypoints.length}`, this.bearing(own)],
      [`Lap ${own.laps + 1}`, lapTime(time - lapStart)],
      ['Best', own.laps > 0 ? lapTime(bestLap) : '–'],
    ];
  }

  private next(): number {
    return (this.state.pilots[0]?.passed ?? 0) % this.waypoints.length;
  }

  private bearing(pilot: kw_pilot): string {
    const arrows = '↑↗→↘↓↙←↖';
    const gate = new Vector3().copy(this.waypoints[this.next()]?.position ?? pilot.last.position);
    const { x, z } = this.entrants[0].view.worldToLocal(gate);
    const eighths = Math.round((arrows.length * Math.atan2(-x, z)) / (2 * Math.PI));
    return `${arrows.at(eighths) ?? ''} ${pilot.distance.toFixed(0)} m`;
  }

  private fly(
    pilot: kw_pilot,
    route: kw_route,
    field: kw_vehicle_state[],
    index: number,
  ): kw_pilot {
    return changed('kw_pilot', pilot, (at) => {
      const input = out('kw_input', (inputAt) =>
        kw.pilot_update(at, route, field, field.length, index, 1 / tickRate, inputAt),
      );
      const rival = index > 0 ? this.entrants[index] : undefined;
      if (rival) {
        kw.vehicle_set_input(this.world, rival.vehicle, input);
      }
    });
  }
}
