// A race along one of the library's tracks, against its drivers.
import { changed, kw, out, outAll } from '../kartwheel';
import type {
  kw_driver,
  kw_pose,
  kw_progress,
  kw_progress_def,
  kw_vehicle_state,
  Track,
  World,
} from '../kartwheel';
import type { Entrant } from './entrant';
import { tickRate } from './game';
import type { Controls, Status } from './game';
import type { Entrants, Referee } from './referee';

/** A rival that has gained no ground for this long is put back on the track. */
const secondsToRescue = 8;

interface Racer {
  progress: kw_progress;
  driver?: kw_driver;
}

export function lapTime(seconds: number): string {
  const hundredths = Math.floor(seconds * 100);
  const rest = ((hundredths % 6000) / 100).toFixed(2).padStart(5, '0');
  return `${Math.floor(hundredths / 6000)}:${rest}`;
}

export class Race implements Referee {
  /** There are no racers until the player first opens the throttle. */
  state = { racers: [] as Racer[], time: 0 };

  constructor(
    private readonly world: World,
    private readonly track: Track,
    private readonly entrants: Entrants,
    private readonly margins: Partial<kw_progress_def> = {},
  ) {}

  control(controls: Controls, time: number): void {
    const field = this.entrants.map((entrant) => entrant.read());
    this.state.time = time;
    if (this.state.racers.length === 0 && controls.throttle > 0) {
      this.state.racers = this.entrants.map((entrant, i) => this.enter(entrant, i));
    }
    this.entrants.forEach((entrant, i) => {
      const racer = this.state.racers[i];
      const position = field[i]?.pose.position;
      if (racer && position) {
        racer.progress = changed('kw_progress', racer.progress, (at) =>
          kw.progress_update(at, this.track, position, time),
        );
        this.drive(entrant, racer, field, i);
      }
    });
  }

  wayBack(): kw_pose {
    const [player] = this.state.racers;
    return player ? this.groundAt(player.progress) : this.entrants[0].ground;
  }

  status(): Status {
    const { racers, time } = this.state;
    const own = racers[0]?.progress;
    if (!own) {
      return [['Ready', 'Drive to start']];
    }
    const field = racers.map(({ progress }) => progress);
    const standings = outAll('kw_standing', field.length, (at) =>
      kw.race_standings(this.track, field, field.length, at),
    );
    const place = 1 + standings.findIndex(({ racer }) => racer === 0);
    const status: Status = [
      ['Place', `${place} / ${racers.length}`],
      [`Lap ${own.laps + 1}`, lapTime(time - own.lap_start)],
      ['Best', own.laps > 0 ? lapTime(own.best_lap) : '–'],
    ];
    if (own.wrong_way || own.cutting) {
      status.push(['Turn back', own.wrong_way ? 'Wrong way' : 'Short cut']);
    }
    return racers.length > 1 ? status : status.slice(1);
  }

  // Those who start further back are the quicker.
  private enter(entrant: Entrant, index: number): Racer {
    const { position } = entrant.read().pose;
    const margins = { ...kw.progress_defaults(), ...this.margins };
    const progress = out('kw_progress', (at) =>
      kw.progress_start(at, margins, this.track, position, this.state.time),
    );
    if (index === 0) {
      return { progress };
    }
    const def = kw.driver_defaults(entrant.def);
    def.pace = 0.84 + 0.02 * index;
    def.lane = index % 2 === 0 ? -0.6 : 0.6;
    return {
      progress,
      driver: out('kw_driver', (at) => kw.driver_start(at, def, this.track, position)),
    };
  }

  private drive(entrant: Entrant, racer: Racer, field: kw_vehicle_state[], index: number): void {
    const { track, world } = this;
    const { driver } = racer;
    if (driver && driver.lost_time > secondsToRescue) {
      const ground = this.groundAt(racer.progress);
      entrant.resetOn(ground);
      racer.driver = out('kw_driver', (at) =>
        kw.driver_start(at, driver.def, track, ground.position),
      );
    } else if (driver) {
      const input = out('kw_input', (inputAt) => {
        racer.driver = changed('kw_driver', driver, (at) =>
          kw.driver_update(at, track, field, field.length, index, 1 / tickRate, inputAt),
        );
      });
      kw.vehicle_set_input(world, entrant.vehicle, input);
    }
  }

  private groundAt({ distance }: kw_progress): kw_pose {
    const { start } = out('kw_track_info', (at) => kw.track_read(this.track, at));
    return out('kw_pose', (at) => kw.track_pose(this.track, start + distance, 0, 0, at));
  }
}
