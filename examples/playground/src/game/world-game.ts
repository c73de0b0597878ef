// A scene in a 3D world.
import { Vector3 } from 'three';
import type { PerspectiveCamera } from 'three';
import { kw, KW, listen, out, outAll, stopListening, zeroed } from '../kartwheel';
import type { kw_event, kw_pose, kw_vehicle_state, kw_world_state, World } from '../kartwheel';
import type { Def, Value } from '../tuning/fields';
import type { Preset } from '../tuning/presets';
import { underwater } from '../view/weather';
import type { Weather } from '../view/weather';
import { Chase } from './chase';
import { Entrant } from './entrant';
import { Order, tickRate } from './game';
import type { Collision, Controls, Game, Reading, Status, Trial } from './game';
import { Level } from './level';
import { linesOf, snapshotOf } from './library-calls';
import type { Entrants, Referee } from './referee';
import { traceRules } from './rule-trace';
import { Trails } from './trails';

const boostSeconds = 1.5;

function noteOn({ drift, boost_time, gear, medium }: kw_vehicle_state): string {
  if (drift.side !== 0) {
    return `Drift ${'★'.repeat(drift.tier)}`;
  }
  if (boost_time > 0) {
    return 'Boost';
  }
  return gear === 0 || medium !== KW.MEDIUM_LAND ? '' : `Gear ${gear < 0 ? 'R' : gear}`;
}

/** What building a level leaves to be done. */
export interface Plan {
  weather: Weather;
  /** The ground that the player starts on. */
  start: kw_pose;
  rivals?: { preset: Preset; start: kw_pose }[];
  /** Fields of the player's tuning that the scene decides. */
  fixed?: Record<string, Value>;
  /** A player who falls below this height is put back. The default suits ground near 0. */
  lowest?: number;
  referee: (entrants: Entrants) => Referee;
}

export class WorldGame implements Game {
  onTick = (): void => undefined;
  readonly focus = new Vector3();
  private readonly context = listen(() => this.onTick());
  private readonly world: World;
  private readonly level: Level;
  private readonly plan: Plan;
  private readonly player: Entrant;
  private readonly entrants: Entrants;
  private readonly referee: Referee;
  private readonly chase: Chase;
  private readonly trails: Trails;

  private tuned: Def;
  /** After a frame, but not after a step, bodies are shown between the last two ticks. */
  private between = false;

  constructor(preset: Preset, def: Def, build: (level: Level) => Plan) {
    const hooks = { on_tick: kw.play_on_tick(), tick_context: this.context };
    this.world = kw.world_create({ ...kw.world_defaults(), tick_hz: tickRate, ...hooks });
    const level = (this.level = new Level(this.world));
    try {
      this.plan = build(level);
      this.tuned = def;
      this.player = new Entrant(level, preset, this.fitted(preset, def), 0, this.plan.start);
    } catch (error) {
      this.dispose();
      throw error;
    }
    const rivals = (this.plan.rivals ?? []).map(
      (rival, i) => new Entrant(level, rival.preset, rival.preset.def, i + 1, rival.start),
    );
    this.entrants = [this.player, ...rivals];
    this.referee = this.plan.referee(this.entrants);
    this.chase = new Chase(this.world, this.player);
    this.trails = new Trails(level, this.entrants);
  }

  get scenery() {
    return this.level.scenery;
  }

  weatherAt(eye: Vector3): Weather {
    return this.level.water?.covers(eye) ? underwater : this.plan.weather;
  }

  get fixedPaths(): string[] {
    return Object.keys(this.plan.fixed ?? {});
  }

  tick(): number {
    return Number(this.state().tick);
  }

  advance(seconds: number): void {
    kw.world_advance(this.world, seconds);
    this.between = true;
  }

  step(): void {
    kw.world_step(this.world);
    this.between = false;
  }

  save(): () => void {
    const { world, level, referee, player, tuned } = this;
    const snapshot = snapshotOf((...room) => kw.world_save(world, ...room));
    const state = structuredClone(referee.state);
    const { def } = player;
    const camera = this.chase.state;
    return () => {
      kw.world_restore(world, snapshot, snapshot.length, level.geometries, level.geometries.length);
      referee.state = structuredClone(state);
      player.def = def;
      this.chase.state = camera;
      this.tuned = tuned;
      this.between = false;
    };
  }

  hash(): bigint {
    return kw.world_hash(this.world);
  }

  def(): Def {
    return this.tuned;
  }

  retune(def: Def): void {
    this.player.retune(this.fitted(this.player.preset, def));
    this.tuned = def;
  }

  control(controls: Controls): void {
    const { world, player, referee, plan } = this;
    const { orders, ...input } = controls;
    if (orders & Order.reset || player.read().pose.position.y < (plan.lowest ?? -50)) {
      player.resetOn(referee.wayBack?.() ?? plan.start);
    }
    if (orders & Order.boost) {
      kw.vehicle_boost(world, player.vehicle, boostSeconds);
    }
    kw.vehicle_set_input(world, player.vehicle, { ...zeroed('kw_input'), ...input });
    referee.control?.(controls, this.state().time);
    this.chase.update();
  }

  leaveTrails(): void {
    this.trails.leave(this.tick());
  }

  settle(): Collision[] {
    const collisions: Collision[] = [];
    for (let event = this.nextEvent(); event; event = this.nextEvent()) {
      this.referee.notice?.(event);
      if (event.type === KW.EVENT_COLLISION) {
        const { source, target, position, speed, rule } = event;
        collisions.push({
          tick: Number(event.tick),
          source: this.level.nameOf(source.body),
          target: this.level.nameOf(target.body),
          bodies: [source.body.index, target.body.index],
          position,
          speed,
          rule,
        });
      }
    }
    return collisions;
  }

  trace(collision: Collision, play: () => void): Trial[] {
    return traceRules(this.level, collision, play);
  }

  read(): Reading {
    const state = this.player.read();
    const { pose, speed, limits, input, angular_velocity } = state;
    const up = kw.quat_rotate(pose.rotation, { x: 0, y: 1, z: 0 });
    return {
      tick: this.tick(),
      speed,
      topSpeed: limits.top_speed,
      yawRate: new Vector3().copy(up).dot(angular_velocity),
      turnRadius: limits.turn_radius,
      throttle: input.throttle,
      steer: input.steer,
      rpm: state.rpm,
      note: noteOn(state),
    };
  }

  status(): Status {
    return this.referee.status();
  }

  show(): void {
    const { tick, time, frame } = this.state();
    this.level.show();
    this.entrants.forEach((entrant) => entrant.show());
    this.focus.copy(this.player.view.position);
    const shownTime = Math.max(time - (this.between ? 1 - frame.remainder : 0) / tickRate, 0);
    this.level.water?.update(shownTime, this.focus);
    this.trails.show(Number(tick), shownTime);
    this.referee.show?.();
  }

  aim(camera: PerspectiveCamera): void {
    this.chase.aim(camera);
  }

  draw(layers: number): number[][] {
    return linesOf(layers, (drawer) => kw.world_draw(this.world, drawer));
  }

  dispose(): void {
    kw.world_destroy(this.world);
    this.level.dispose();
    stopListening(this.context);
  }

  private state(): kw_world_state {
    return out('kw_world_state', (at) => kw.world_read(this.world, at));
  }

  private nextEvent(): kw_event | undefined {
    let count = 0;
    const events = outAll('kw_event', 1, (at) => (count = kw.world_poll_events(this.world, at, 1)));
    return events.slice(0, count)[0];
  }

  private fitted(preset: Preset, def: Def): Def {
    return preset.model.table.edited(def, Object.entries(this.plan.fixed ?? {}));
  }
}
