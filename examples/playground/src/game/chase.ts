// The library's chase camera, as a three.js one.
import { MathUtils, Vector3 } from 'three';
import type { PerspectiveCamera } from 'three';
import { changed, kw, out } from '../kartwheel';
import type { kw_camera, World } from '../kartwheel';
import type { Entrant } from './entrant';

export class Chase {
  /** Replaced and never changed, so a snapshot can keep it as it is. */
  state: kw_camera;

  constructor(
    private readonly world: World,
    player: Entrant,
  ) {
    const def = kw.camera_defaults(player.view.size);
    this.state = out('kw_camera', (at) => kw.camera_start(at, def, world, player.vehicle));
  }

  /** Before each tick. */
  update(): void {
    this.state = changed('kw_camera', this.state, (at) => kw.camera_update(at, this.world));
  }

  aim(camera: PerspectiveCamera): void {
    const view = out('kw_camera_view', (at) => kw.camera_read(this.state, this.world, at));
    camera.fov = MathUtils.radToDeg(view.field_of_view);
    camera.position.copy(view.pose.position);
    camera.up.copy(kw.quat_rotate(view.pose.rotation, { x: 0, y: 1, z: 0 }));
    camera.lookAt(new Vector3().copy(view.target));
  }
}
