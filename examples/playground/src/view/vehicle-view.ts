// A vehicle on screen: its body, which leans, and its wheels, where the library puts them.
import { Box3, Group, MeshPhongMaterial, Vector3 } from 'three';
import type { Color, Object3D } from 'three';
import { kw, KW, out, outAll } from '../kartwheel';
import type { kw_pose, kw_vehicle, World } from '../kartwheel';
import type { Def } from '../tuning/fields';
import type { Preset } from '../tuning/presets';
import { bodywork, wheel } from './bodywork';
import { shipBody } from './ship-body';

export function place(object: Object3D, { position, rotation }: kw_pose): void {
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}

export class VehicleView extends Group {
  readonly size: Vector3;
  readonly wheelWidth: number;
  private readonly wheelRadius: number;
  private readonly isBike: boolean;
  private readonly body: Group;
  private readonly wheels: Group[];
  private readonly colors = new Map<MeshPhongMaterial, Color>();

  constructor(preset: Preset, def: Def, color: string) {
    super();
    const numbers = (path: string) => preset.model.table.numbers(def, path);
    const [radius = 0] = numbers('suspension.wheel_radius');
    const [width = 0.7 * radius] = numbers('suspension.wheel_width');
    const [retracted = 0] = numbers('suspension.retracted');
    const hasWheels = radius > 0 && retracted === 0 && preset.name !== 'hover_racer';
    this.wheelWidth = width;
    this.wheelRadius = radius;
    this.body =
      preset.model.name === 'ship'
        ? shipBody(def, color)
        : bodywork(preset.name, new Vector3(...numbers('chassis.size')), color);
    this.size = new Box3().setFromObject(this.body).getSize(new Vector3());
    this.wheels = Array.from({ length: hasWheels ? KW.WHEEL_COUNT : 0 }, () =>
      wheel(radius, width),
    );
    this.body.traverse((part) => {
      if ('material' in part && part.material instanceof MeshPhongMaterial) {
        this.colors.set(part.material, part.material.color.clone());
      }
    });
    this.add(this.body, ...this.wheels);
    this.isBike = preset.name === 'bike';
  }

  /** Blackens the bodywork, wholly at 1. */
  scorch(share: number): void {
    for (const [material, color] of this.colors) {
      material.color.copy(color).multiplyScalar(1 - 0.95 * share);
    }
  }

  update(world: World, vehicle: kw_vehicle): void {
    const state = out('kw_vehicle_state', (at) => kw.vehicle_read(world, vehicle, at));
    place(
      this,
      out('kw_pose', (at) => kw.body_display_poses(world, state.body, 1, at)),
    );
    this.body.rotation.set(-state.squat, 0, state.lean);
    const count = this.wheels.length;
    const poses = outAll('kw_wheel_pose', count, (at) =>
      kw.vehicle_wheel_poses(world, vehicle, null, count, at),
    );
    this.wheels.forEach((each, i) => poses[i] && place(each, poses[i].pose));
    if (this.isBike) {
      this.leanAsBike(state.lean);
    }
  }

  // Each pair of wheels is shown as one, and the whole machine leans about the line between them.
  private leanAsBike(lean: number): void {
    const drop = this.wheelRadius - (this.wheels[0]?.position.y ?? 0);
    this.wheels.forEach((each) => (each.position.x = 0));
    this.body.rotation.z = 0;
    this.translateY(-drop).rotateZ(lean).translateY(drop);
  }
}
