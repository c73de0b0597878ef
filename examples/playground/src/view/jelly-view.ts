// Jelly outlines, drawn as slabs so that they take light and cast shadows.
import { BufferAttribute, BufferGeometry, DoubleSide, Group, ShapeUtils, Vector2 } from 'three';
import type { Mesh } from 'three';
import type { kw_vec2 } from '../kartwheel';
import { gloss, solidMesh } from './paint';

export interface JellyLook {
  color: string;
  /** Of the side that faces the camera, if that differs. */
  face?: string;
  /** Across the plane, in metres. */
  depth: number;
  /** Draws a hub that shows it turning. */
  hub?: boolean;
}

class Slab extends Group {
  private readonly walls: Mesh[];
  private readonly hub?: Mesh;

  /** It is cut into triangles once, in its first shape. */
  constructor(
    outline: kw_vec2[],
    private readonly look: JellyLook,
  ) {
    super();
    const count = outline.length;
    const face = ShapeUtils.triangulateShape(
      outline.map(({ x, y }) => new Vector2(x, y)),
      [],
    ).flat();
    const rim = outline.flatMap((_, i) => {
      const next = (i + 1) % count;
      return [i, i + count, next, next, i + count, next + count];
    });
    const mesh = (color: string, order: number[]) => {
      const corners = new BufferAttribute(new Float32Array(6 * count), 3);
      const geometry = new BufferGeometry().setAttribute('position', corners).setIndex(order);
      const made = solidMesh(geometry, Object.assign(gloss(color), { side: DoubleSide }));
      made.frustumCulled = false;
      this.add(made);
      return made;
    };
    this.walls = [mesh(look.face ?? look.color, face), mesh(look.color, rim)];
    const spokes = outline.flatMap((_, i) => (i % 4 < 3 ? [i, (i + 1) % count, count] : []));
    this.hub = look.hub ? mesh('#f4f1ea', spokes) : undefined;
  }

  reshape(outline: kw_vec2[]): void {
    const front = this.look.depth / 2;
    for (const wall of this.walls) {
      const corners = wall.geometry.getAttribute('position');
      outline.forEach(({ x, y }, i) =>
        corners.setXYZ(i, x, y, front).setXYZ(i + outline.length, x, y, -front),
      );
      corners.needsUpdate = true;
    }
    if (this.hub) {
      const hub = this.hub.geometry.getAttribute('position');
      const middle = outline
        .reduce<Vector2>((sum, point) => sum.add(point), new Vector2())
        .divideScalar(outline.length);
      [...outline, middle].forEach((point, i) => {
        const { x, y } = middle.clone().lerp(point, 0.55);
        hub.setXYZ(i, x, y, front + 0.02);
      });
      hub.needsUpdate = true;
    }
  }
}

export class JellyView extends Group {
  /** By the index of a body. */
  readonly looks = new Map<number, JellyLook>();
  private readonly slabs = new Map<number, Slab>();

  update(outlines: Map<number, kw_vec2[]>): void {
    for (const [body, look] of this.looks) {
      const outline = outlines.get(body);
      if (outline && !this.slabs.has(body)) {
        const slab = new Slab(outline, look);
        this.slabs.set(body, slab);
        this.add(slab);
      }
      const slab = this.slabs.get(body);
      if (slab) {
        slab.visible = outline !== undefined;
        slab.reshape(outline ?? []);
      }
    }
  }
}
