// A ship, drawn from the capsules of its parts.
import {
  CapsuleGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { borrow, copyIn, KW, read } from '../kartwheel';
import type { kw_ship_capsule, kw_ship_part } from '../kartwheel';
import type { Def } from '../tuning/fields';
import { gloss, solidMesh } from './paint';

function rod({ from, to, radius }: kw_ship_capsule) {
  const axis = new Vector3().subVectors(to, from);
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis.clone().normalize());
  return new CapsuleGeometry(radius, axis.length(), 3, 8)
    .applyQuaternion(turn)
    .translate(...axis.divideScalar(2).add(from).toArray());
}

// A thin skin over a wing's spars.
function skin(capsules: kw_ship_capsule[]) {
  const corners = capsules.flatMap(({ from, to, radius }) =>
    [from, to].flatMap((end) =>
      [
        [0, 0.5, 0],
        [0, -0.5, 0],
        [0, 0, 2],
        [0, 0, -2],
        [1, 0, 0],
      ].map((way) => new Vector3(...way).multiplyScalar(radius).add(end)),
    ),
  );
  return new ConvexGeometry(corners);
}

function cockpitAndEngine({ from, to, radius }: kw_ship_capsule): Mesh[] {
  const cockpit = solidMesh(
    new SphereGeometry(radius, 10, 8).scale(0.7, 0.8, 1.9),
    gloss('#1d3a55'),
  );
  cockpit.position.lerpVectors(from, to, 0.6).y += 0.6 * radius;
  const flame = new MeshBasicMaterial({ color: '#8ff3ff' });
  const engine = new Mesh(new SphereGeometry(0.65 * radius, 10, 8), flame);
  engine.position.copy(from).z -= 0.6 * radius;
  return [cockpit, engine];
}

function partBody(part: kw_ship_part, color: string): Group {
  const capsules = part.capsules.slice(0, part.capsule_count);
  const paint = gloss(part.type === KW.SHIP_PART_WEAPON ? '#3a3f4a' : color);
  const group = new Group().add(...capsules.map((capsule) => solidMesh(rod(capsule), paint)));
  if (part.type === KW.SHIP_PART_WING) {
    group.add(solidMesh(skin(capsules), gloss('#f4f1ea')));
  } else if (part.type === KW.SHIP_PART_HULL && capsules[0]) {
    group.add(...cockpitAndEngine(capsules[0]));
  }
  const turn = new Vector3().copy(part.turn);
  group.position.copy(part.offset);
  group.quaternion.setFromAxisAngle(turn.clone().normalize(), turn.length());
  group.scale.set(part.mirrored ? -1 : 1, 1, part.reversed ? -1 : 1);
  return group;
}

export function shipBody(def: Def, color: string): Group {
  const { parts, part_count } = borrow(copyIn('u8', def), (at) => read('kw_ship_def', at));
  const ship = new Group();
  for (const part of parts.slice(0, part_count)) {
    const body = partBody(part, color);
    body.name = part.name;
    (ship.getObjectByName(part.on) ?? ship).add(body);
  }
  return ship;
}
