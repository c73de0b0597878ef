// The library's tracks, and things to put along them.
import { BoxGeometry, BufferGeometry, Float32BufferAttribute, Group, PlaneGeometry } from 'three';
import type { Vector3Like } from 'three';
import { borrow, copyIn, kw, out } from '../kartwheel';
import type { kw_pose, kw_track_def, kw_track_place, kw_track_point, Track } from '../kartwheel';
import type { Level } from '../game/level';
import { checker, solidMesh } from '../view/paint';

/** A strip between pairs of points. Its texture runs across in u, and along in v. */
export function ribbon(
  rungs: [left: Vector3Like, right: Vector3Like][],
  repeats: number,
): BufferGeometry {
  const corners = rungs.flat().flatMap(({ x, y, z }) => [x, y, z]);
  const along = (i: number) => (repeats * i) / (rungs.length - 1);
  const look = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(corners, 3))
    .setAttribute(
      'uv',
      new Float32BufferAttribute(
        rungs.flatMap((_, i) => [0, along(i), 1, along(i)]),
        2,
      ),
    )
    .setIndex(rungs.slice(1).flatMap((_, i) => [0, 1, 3, 0, 3, 2].map((corner) => 2 * i + corner)));
  look.computeVertexNormals();
  return look;
}

export class Road {
  readonly track: Track;
  readonly length: number;

  /** The track lasts as long as the level. Without `points` it has those of `def`. */
  constructor(
    private readonly level: Level,
    def: kw_track_def,
    points?: kw_track_point[],
  ) {
    this.track = points
      ? borrow(copyIn('kw_track_point', points), (at) =>
          kw.track_create({ ...def, points: at, point_count: points.length }, null),
        )
      : kw.track_create(def, null);
    level.onDispose(() => kw.track_destroy(this.track));
    this.length = out('kw_track_info', (at) => kw.track_read(this.track, at)).length;
  }

  at(distance: number): kw_track_place {
    return out('kw_track_place', (at) => kw.track_at(this.track, distance, at));
  }

  pose(distance: number, offset = 0, height = 0): kw_pose {
    return out('kw_pose', (at) => kw.track_pose(this.track, distance, offset, height, at));
  }

  grid(slot: number, gap: number): kw_pose {
    return out('kw_pose', (at) => kw.track_grid(this.track, slot, gap, 0, at));
  }

  /** How far the nearest of the centre line is, seen from above, and how high it is there. */
  near(x: number, z: number): { gap: number; height: number } {
    const { position } = out('kw_track_place', (at) =>
      kw.track_locate(this.track, { x, y: 0, z }, null, at),
    ).center;
    return { gap: Math.hypot(x - position.x, z - position.z), height: position.y };
  }

  /** The whole way round, between two (offset, height) edges. Its texture repeats every `tile` metres. */
  strip(
    tile: number,
    edgesAt: (place: kw_track_place) => [[number, number], [number, number]],
  ): BufferGeometry {
    const count = Math.ceil(this.length / 2);
    const rungs = Array.from({ length: count + 1 }, (_, i): [Vector3Like, Vector3Like] => {
      const distance = (this.length * i) / count;
      const [left, right] = edgesAt(this.at(distance));
      return [this.pose(distance, ...left).position, this.pose(distance, ...right).position];
    });
    return ribbon(rungs, Math.round(this.length / tile));
  }

  /** A chequered line and a banner over it. */
  startLine(color: string): void {
    const { left, right } = this.at(0);
    const width = left + right + 2;
    const height = 7;
    const line = solidMesh(
      new PlaneGeometry(left + right, 2).rotateX(-Math.PI / 2).translate(0, 0.04, 0),
      checker('#f2f2ee', '#22242a', 14, 2),
    );
    line.castShadow = false;
    const banner = new BoxGeometry(width, 1.6, 0.3).translate(0, height, 0);
    const posts = [-1, 1].map((side) =>
      new BoxGeometry(0.6, height + 2, 0.6).translate((side * width) / 2, height / 2, 0),
    );
    const gantry = new Group().add(
      line,
      solidMesh(banner, checker('#f2f2ee', '#22242a', 20, 2)),
      ...posts.map((post) => solidMesh(post, color)),
    );
    this.level.decorate(gantry, this.pose(0, (left - right) / 2));
  }
}
