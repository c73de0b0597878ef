// One vehicle in a 3D scene, the player's or a rival's.
import { Vector3 } from 'three';
import { kw, out } from '../kartwheel';
import type { kw_body, kw_pose, kw_vehicle, kw_vehicle_state } from '../kartwheel';
import type { Def } from '../tuning/fields';
import type { Preset } from '../tuning/presets';
import { discard } from '../view/paint';
import { VehicleView } from '../view/vehicle-view';
import { poseAt } from './level';
import type { Level } from './level';

const liveries = [
  ['You', '#f0462f'],
  ['Cobalt', '#2673e8'],
  ['Amber', '#ffb81c'],
  ['Jade', '#19b47a'],
  ['Plum', '#9a4fd6'],
  ['Coral', '#ff8a80'],
  ['Slate', '#5d6b7c'],
  ['Lime', '#a8d82a'],
] as const;

export class Entrant {
  readonly vehicle: kw_vehicle;
  readonly body: kw_body;
  view: VehicleView;
  private readonly color: string;
  private readonly calls;
  private shownDef: Def;

  /** `ground` is the place under the vehicle. */
  constructor(
    private readonly level: Level,
    readonly preset: Preset,
    public def: Def,
    index: number,
    readonly ground: kw_pose,
  ) {
    if (!preset.model.calls) {
      throw new Error(`A ${preset.name} needs a world of its own kind.`);
    }
    const [name, color] = liveries[index] ?? liveries[0];
    this.calls = preset.model.calls;
    this.color = color;
    this.vehicle = this.calls.create(level.world, def, this.standingOn(ground));
    this.body = kw.vehicle_body(level.world, this.vehicle);
    level.name(this.body, name);
    this.shownDef = def;
    this.view = level.decorate(new VehicleView(preset, def, color));
  }

  read(): kw_vehicle_state {
    return out('kw_vehicle_state', (at) => kw.vehicle_read(this.level.world, this.vehicle, at));
  }

  retune(def: Def): void {
    this.calls.retune(this.level.world, this.vehicle, def);
    this.def = def;
  }

  resetOn(ground: kw_pose): void {
    kw.vehicle_reset(this.level.world, this.vehicle, this.standingOn(ground));
  }

  show(): void {
    if (this.shownDef !== this.def) {
      discard(this.view);
      this.view = this.level.decorate(new VehicleView(this.preset, this.def, this.color));
      this.shownDef = this.def;
    }
    this.view.update(this.level.world, this.vehicle);
  }

  private standingOn(ground: kw_pose): kw_pose {
    const numbers = (path: string) => this.preset.model.table.numbers(this.def, path);
    const size = new Vector3(...numbers('chassis.size'));
    const [clearance = 0] = [...numbers('suspension.ride_height'), ...numbers('repulsor.height')];
    return kw.pose_compose(ground, poseAt([0, clearance + size.y / 2, 0]));
  }
}
