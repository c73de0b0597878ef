// Builds a scene twice over: as bodies in the library's world, and as meshes to look at.
import { BoxGeometry, Euler, Group, IcosahedronGeometry, Quaternion, Vector3 } from 'three';
import type { BufferGeometry, Mesh, Object3D } from 'three';
import { borrow, copyIn, kw, KW, outAll } from '../kartwheel';
import type {
  Geometry,
  kw_body,
  kw_body_def,
  kw_pose,
  kw_shape,
  kw_surface_def,
  kw_water_def,
  World,
} from '../kartwheel';
import { discard, solidMesh } from '../view/paint';
import type { Paint } from '../view/paint';
import { place } from '../view/vehicle-view';
import { Water } from '../view/water';

export type Triple = [x: number, y: number, z: number];

export interface Solid {
  shape: kw_shape;
  look: BufferGeometry;
}

export interface Piece {
  name: string;
  /** Without it the body is not drawn. */
  paint?: Paint;
  pose?: kw_pose;
  /** Makes it dynamic. */
  mass?: number;
  /** Ground that casts no shadow, which spares drawing it twice. */
  flat?: boolean;
  def?: Partial<kw_body_def>;
}

/** Turned by `heading` about Y, then nose up by `pitch`, then right side down by `roll`. */
export function poseAt([x, y, z]: Triple, heading = 0, pitch = 0, roll = 0): kw_pose {
  const rotation = new Quaternion().setFromEuler(new Euler(-pitch, heading, roll, 'YXZ'));
  return { position: { x, y, z }, rotation };
}

function cornersOf(look: BufferGeometry): Float32Array {
  return Float32Array.from(look.getAttribute('position').array);
}

export class Level {
  readonly scenery = new Group();
  /** All that a snapshot of the world may name. */
  readonly geometries: Geometry[] = [];
  water?: Water;
  private lastSurface = kw.road_defaults().wall_surface;
  private readonly names = new Map<number, string>();
  private readonly moving: { body: kw_body; mesh: Mesh }[] = [];
  private readonly cleanups: (() => void)[] = [];

  constructor(readonly world: World) {}

  box(...size: Triple): Solid {
    return { shape: kw.shape_box(new Vector3(...size)), look: new BoxGeometry(...size) };
  }

  ball(radius: number): Solid {
    return { shape: kw.shape_sphere(radius), look: new IcosahedronGeometry(radius, 2) };
  }

  hull(look: BufferGeometry): Solid {
    const corners = cornersOf(look);
    return { shape: this.own(kw.hull_create(corners, corners.length / 3, null)), look };
  }

  /** Wheels feel it as round across edges that bend by less than `smoothAngle`. */
  mesh(look: BufferGeometry, smoothAngle = 0): Solid {
    const corners = cornersOf(look);
    const count = corners.length / 3;
    const order = look.index
      ? Uint32Array.from(look.index.array)
      : Uint32Array.from({ length: count }, (_, i) => i);
    const def = {
      ...kw.mesh_defaults(),
      vertex_count: count,
      triangle_count: Math.floor(order.length / 3),
      smooth_angle: smoothAngle,
    };
    const geometry = borrow(copyIn('f32', corners), (vertices) =>
      borrow(copyIn('u32', order), (indices) =>
        kw.mesh_create({ ...def, vertices, indices }, null),
      ),
    );
    return { shape: this.own(geometry), look };
  }

  /** Releases `geometry` with the level. */
  own(geometry: Geometry): kw_shape {
    this.geometries.push(geometry);
    return kw.shape_geometry(geometry);
  }

  add(
    { shape, look }: Solid,
    { name, paint, pose = poseAt([0, 0, 0]), mass, flat, def }: Piece,
  ): kw_body {
    const loose = mass === undefined ? {} : { mass, motion: KW.MOTION_DYNAMIC };
    const whole = { ...kw.body_defaults(), shape, ...loose, ...def };
    const body = kw.body_create(this.world, whole, pose);
    this.name(body, name);
    if (paint !== undefined) {
      const mesh = this.decorate(solidMesh(look, paint), pose);
      mesh.castShadow = !flat;
      if (whole.motion !== KW.MOTION_STATIC) {
        this.moving.push({ body, mesh });
      }
    }
    return body;
  }

  /** Adds something that is only to be looked at. */
  decorate<T extends Object3D>(object: T, pose?: kw_pose): T {
    if (pose) {
      place(object, pose);
    }
    this.scenery.add(object);
    return object;
  }

  /** The id of a new kind of ground. */
  surface(def: Partial<kw_surface_def>): number {
    kw.world_set_surface(this.world, ++this.lastSurface, { ...kw.surface_defaults(), ...def });
    return this.lastSurface;
  }

  flood(def: kw_water_def): void {
    kw.water_create(this.world, def);
    this.water = this.decorate(new Water(def));
  }

  name(body: kw_body, name: string): void {
    this.names.set(body.index, name);
  }

  nameOf(body: kw_body): string {
    return this.names.get(body.index) ?? '';
  }

  onDispose(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  show(): void {
    const bodies = this.moving.map(({ body }) => body);
    const poses = outAll('kw_pose', bodies.length, (at) =>
      kw.body_display_poses(this.world, bodies, bodies.length, at),
    );
    this.moving.forEach(({ mesh }, i) => poses[i] && place(mesh, poses[i]));
  }

  dispose(): void {
    this.cleanups.forEach((cleanup) => cleanup());
    this.geometries.forEach((geometry) => kw.geometry_release(geometry));
    discard(this.scenery);
  }
}
