// What each preset looks like. Shapes are in shares of the chassis box, so they follow its tuning.
import {
  BoxGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  Shape,
  SphereGeometry,
  Vector2,
} from 'three';
import type { BufferGeometry, Material, Vector3 } from 'three';
import { gloss, matte, solidMesh } from './paint';

type Triple = [number, number, number];
type Outline = [number, number][];

const outlineOf = (points: Outline) => new Shape(points.map((point) => new Vector2(...point)));

class Workshop {
  readonly group = new Group();
  readonly paint: Material;
  readonly dark = matte('#24272e');
  readonly white = gloss('#f4f1ea');
  readonly glass = gloss('#1d3a55');
  readonly red = matte('#d81e2c');

  constructor(
    private readonly size: Vector3,
    color: string,
  ) {
    this.paint = gloss(color);
  }

  /** A side view, as (z, y), that is `width` across. */
  side(material: Material, width: number, points: Outline, x = 0): void {
    const slab = new ExtrudeGeometry(outlineOf(points), { depth: width, bevelEnabled: false });
    this.add(material, slab.rotateY(-Math.PI / 2).translate(x + width / 2, 0, 0));
  }

  /** The left half of a view from above, as (x, z), between two heights. It narrows by `taper`. */
  plan(material: Material, bottom: number, top: number, half: Outline, taper = 1): void {
    const points: Outline = [...half, ...half.map(([x, z]): [number, number] => [-x, z]).reverse()];
    const slab = new ExtrudeGeometry(outlineOf(points), { depth: 1, bevelEnabled: false });
    const corners = slab.getAttribute('position');
    for (let i = 0; i < corners.count; i++) {
      const [x, z, low] = [corners.getX(i), corners.getY(i), corners.getZ(i) > 0];
      corners.setXYZ(
        i,
        low ? x * taper : x,
        low ? bottom : top,
        low && z > 0 ? z * Math.sqrt(taper) : z,
      );
    }
    this.add(material, slab);
  }

  box(material: Material, size: Triple, at: Triple): void {
    this.add(material, new BoxGeometry(...size).translate(...at));
  }

  pair(material: Material, size: Triple, [x, y, z]: Triple): void {
    this.box(material, size, [x, y, z]);
    this.box(material, size, [-x, y, z]);
  }

  blob(material: Material, size: Triple, at: Triple): void {
    this.add(
      material,
      new SphereGeometry(0.5, 12, 10)
        .rotateX(Math.PI / 2)
        .scale(...size)
        .translate(...at),
    );
  }

  lamps(y: number): void {
    this.pair(this.white, [0.18, 0.12, 0.02], [0.3, y, 0.5]);
    this.pair(this.red, [0.2, 0.12, 0.02], [0.3, y, -0.5]);
  }

  /** Seated there, and the same size in any vehicle. */
  driver(y: number, z: number): void {
    const parts: [Material, BufferGeometry][] = [
      [this.dark, new CylinderGeometry(0.22, 0.17, 0.42, 8).translate(0, 0.2, 0)],
      [this.white, new SphereGeometry(0.19, 12, 8).translate(0, 0.56, 0.02)],
      [this.paint, new SphereGeometry(0.195, 12, 8).scale(0.35, 1, 1).translate(0, 0.56, 0.02)],
      [this.glass, new BoxGeometry(0.26, 0.1, 0.14).translate(0, 0.56, 0.15)],
    ];
    for (const [material, part] of parts) {
      this.group.add(solidMesh(part.translate(0, y * this.size.y, z * this.size.z), material));
    }
  }

  private add(material: Material, part: BufferGeometry): void {
    this.group.add(solidMesh(part.scale(this.size.x, this.size.y, this.size.z), material));
  }
}

type Look = (shop: Workshop) => void;

// prettier-ignore
const car: Look = (shop) => {
  shop.side(shop.paint, 0.92, [[-0.5, -0.5], [0.5, -0.5], [0.5, -0.1], [0.2, 0.08], [-0.5, 0.1]]);
  shop.side(shop.glass, 0.8, [[-0.45, 0.08], [0.2, 0.06], [0.03, 0.5], [-0.32, 0.5]]);
  shop.box(shop.white, [0.82, 0.05, 0.37], [0, 0.51, -0.145]);
  shop.box(shop.paint, [0.9, 0.04, 0.09], [0, 0.47, -0.43]);
  shop.pair(shop.dark, [0.04, 0.38, 0.05], [0.36, 0.27, -0.45]);
  shop.box(shop.dark, [0.94, 0.16, 1.02], [0, -0.44, 0]);
  shop.lamps(-0.14);
};

// prettier-ignore
const boat: Look = (shop) => {
  const deck: Outline = [[0.02, 0.56], [0.34, 0.28], [0.5, -0.05], [0.48, -0.5]];
  shop.plan(shop.paint, -0.5, 0.35, deck, 0.6);
  shop.plan(shop.white, 0.35, 0.45, deck);
  shop.side(shop.glass, 0.7, [[0, 0.45], [0.16, 0.45], [-0.03, 0.9]]);
  shop.box(shop.dark, [0.6, 0.04, 0.3], [0, 0.45, -0.18]);
  shop.pair(shop.dark, [0.2, 0.7, 0.1], [0.2, 0.35, -0.52]);
  shop.driver(0.4, -0.14);
};

// prettier-ignore
const plane: Look = (shop) => {
  shop.blob(shop.paint, [0.3, 0.95, 1], [0, 0, 0]);
  shop.blob(shop.glass, [0.17, 0.6, 0.28], [0, 0.4, 0.1]);
  shop.plan(shop.white, -0.2, -0.1, [[0, 0.24], [0.8, 0.14], [0.8, 0], [0, -0.06]]);
  shop.pair(shop.paint, [0.14, 0.13, 0.17], [0.75, -0.15, 0.07]);
  shop.plan(shop.white, 0.05, 0.12, [[0, -0.34], [0.34, -0.45], [0.34, -0.53], [0, -0.5]]);
  shop.side(shop.paint, 0.025, [[-0.5, 0], [-0.28, 0.2], [-0.46, 1.05], [-0.54, 1.05]]);
  shop.blob(shop.dark, [0.09, 0.3, 0.1], [0, 0, 0.49]);
};

// prettier-ignore
const looks: Record<string, Look | undefined> = {
  kart(shop) {
    shop.box(shop.dark, [0.72, 0.25, 0.96], [0, -0.5, 0]);
    shop.side(shop.paint, 0.42, [[0.08, -0.4], [0.54, -0.5], [0.54, -0.25], [0.16, 0.45]]);
    shop.pair(shop.paint, [0.24, 0.5, 0.36], [0.36, -0.3, 0]);
    shop.box(shop.white, [0.95, 0.18, 0.1], [0, -0.5, 0.54]);
    shop.side(shop.paint, 0.5, [[-0.48, -0.4], [-0.22, -0.4], [-0.26, 0.55], [-0.48, 0.2]]);
    shop.pair(shop.dark, [0.03, 0.7, 0.06], [0.2, 0.45, -0.47]);
    shop.box(shop.paint, [0.9, 0.1, 0.15], [0, 0.82, -0.5]);
    shop.driver(-0.2, -0.12);
  },
  buggy(shop) {
    shop.side(shop.paint, 0.7, [[-0.5, -0.5], [0.44, -0.5], [0.52, -0.1], [0.14, 0.4], [-0.5, 0.3]]);
    for (const x of [-0.31, 0.31]) {
      shop.side(shop.dark, 0.04, [[0.16, 0.3], [0.02, 1.35], [-0.24, 1.35], [-0.46, 0.3], [-0.43, 0.3], [-0.23, 1.25], [0.01, 1.25], [0.13, 0.3]], x);
    }
    shop.box(shop.white, [0.68, 0.07, 0.28], [0, 1.37, -0.11]);
    shop.box(shop.dark, [0.42, 0.45, 0.18], [0, 0.4, -0.4]);
    shop.box(shop.dark, [0.95, 0.1, 0.03], [0, -0.5, 0.38]);
    shop.box(shop.dark, [0.95, 0.1, 0.03], [0, -0.5, -0.38]);
    shop.pair(shop.red, [0.14, 0.16, 0.02], [0.24, 0.05, -0.5]);
    shop.driver(0.15, -0.08);
  },
  truck(shop) {
    shop.side(shop.paint, 0.94, [[-0.5, -0.4], [0.5, -0.4], [0.5, 0.1], [0.24, 0.2], [-0.5, 0.2]]);
    shop.side(shop.glass, 0.82, [[-0.1, 0.2], [0.24, 0.2], [0.14, 0.62], [-0.08, 0.62]]);
    shop.box(shop.white, [0.86, 0.06, 0.25], [0, 0.64, 0.03]);
    shop.box(shop.dark, [0.8, 0.02, 0.35], [0, 0.2, -0.3]);
    shop.box(shop.dark, [0.9, 0.2, 1.04], [0, -0.42, 0]);
    shop.pair(shop.white, [0.05, 0.7, 0.022], [0.38, 0.45, -0.12]);
    shop.lamps(-0.02);
  },
  bike(shop) {
    shop.side(shop.paint, 0.6, [[-0.2, -0.4], [0.2, -0.4], [0.44, 0.3], [0.26, 0.55], [-0.1, 0.25], [-0.5, 0.45]]);
    shop.box(shop.dark, [1.1, 0.06, 0.03], [0, 0.62, 0.22]);
    shop.driver(0.3, -0.05);
  },
  tank(shop) {
    shop.side(shop.paint, 0.96, [[-0.44, -0.5], [0.4, -0.5], [0.52, -0.05], [0.34, 0.2], [-0.5, 0.2]]);
    shop.blob(shop.paint, [0.66, 0.85, 0.44], [0, 0.25, -0.06]);
    shop.box(shop.dark, [0.07, 0.14, 0.55], [0, 0.42, 0.38]);
    shop.pair(shop.dark, [0.2, 0.1, 1], [0.42, -0.05, 0]);
  },
  hover_racer(shop) {
    shop.plan(shop.paint, -0.5, 0.1, [[0.08, 0.56], [0.3, 0], [0.55, -0.42], [0.2, -0.5]], 0.7);
    shop.blob(shop.glass, [0.26, 0.9, 0.4], [0, 0.15, -0.05]);
    for (const x of [-0.42, 0.42]) {
      shop.blob(shop.dark, [0.2, 0.7, 0.36], [x * 0.5, 0.05, -0.4]);
      shop.side(shop.white, 0.03, [[-0.46, 0], [-0.22, 0], [-0.5, 0.9], [-0.56, 0.9]], x);
    }
  },
  submarine(shop) {
    shop.blob(shop.paint, [1, 1, 1.05], [0, 0, 0]);
    shop.side(shop.paint, 0.3, [[-0.12, 0.3], [0.16, 0.3], [0.12, 0.9], [-0.06, 0.9]]);
    shop.box(shop.dark, [0.04, 0.4, 0.015], [0, 1.05, 0.06]);
    shop.box(shop.white, [1.1, 0.05, 0.1], [0, 0, -0.45]);
    shop.box(shop.white, [0.05, 1, 0.1], [0, 0, -0.45]);
    shop.blob(shop.glass, [0.55, 0.55, 0.2], [0, 0.08, 0.42]);
  },
  speedboat: boat,
  amphibian: boat,
  plane,
};

/** A preset that has no look of its own is drawn as a car. */
export function bodywork(preset: string, size: Vector3, color: string): Group {
  const shop = new Workshop(size, color);
  (looks[preset] ?? car)(shop);
  return shop.group;
}

/** It turns about X. The spokes show that it does. */
export function wheel(radius: number, width: number): Group {
  const disc = (share: number, across: number) =>
    new CylinderGeometry(share * radius, share * radius, across * width, 14).rotateZ(Math.PI / 2);
  const spoke = () => new BoxGeometry(1.1 * width, 1.2 * radius, 0.2 * radius);
  const rubber = matte('#1d1e22');
  return new Group().add(
    solidMesh(disc(1, 1), rubber),
    solidMesh(disc(0.6, 1.05), '#d8dade'),
    solidMesh(spoke(), rubber),
    solidMesh(spoke().rotateX(Math.PI / 2), rubber),
  );
}
