// Skid marks. Each piece knows its tick, so that going back in time takes it away.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import type { Vector3Like } from 'three';

const mostPieces = 6000;
const cornersInPiece = 6;
const lift = 0.03;

/** Where a tyre slides. */
export interface Scuff {
  point: Vector3Like;
  normal: Vector3Like;
  width: number;
  /** 0 to 1. */
  strength: number;
}

interface End {
  tick: number;
  center: Vector3;
  edges?: [Vector3, Vector3];
}

export class SkidMarks extends Mesh {
  private readonly corners = new BufferAttribute(
    new Float32Array(3 * cornersInPiece * mostPieces),
    3,
  );
  private readonly shades = new BufferAttribute(
    new Float32Array(4 * cornersInPiece * mostPieces),
    4,
  );
  private readonly ticks: number[] = [];
  private readonly ends = new Map<number, End>();

  constructor() {
    super(
      new BufferGeometry(),
      new MeshBasicMaterial({
        vertexColors: true,
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
        polygonOffset: true,
        polygonOffsetFactor: -2,
      }),
    );
    this.geometry.setAttribute('position', this.corners.setUsage(DynamicDrawUsage));
    this.geometry.setAttribute('color', this.shades.setUsage(DynamicDrawUsage));
    this.frustumCulled = false;
  }

  /** Continues the mark of the tyre `id`, if it slid in the tick before too. */
  extend(id: number, tick: number, { point, normal, width, strength }: Scuff): void {
    const center = new Vector3().copy(point).addScaledVector(new Vector3().copy(normal), lift);
    const last = this.ends.get(id);
    const end: End = { tick, center };
    if (last?.tick === tick - 1) {
      const side = center
        .clone()
        .sub(last.center)
        .cross(normal)
        .setLength(width / 2);
      const edgesAt = (at: Vector3): [Vector3, Vector3] => [
        at.clone().add(side),
        at.clone().sub(side),
      ];
      const [a, b] = last.edges ?? edgesAt(last.center);
      const [c, d] = (end.edges = edgesAt(center));
      this.addPiece(tick, [a, b, c, b, d, c], strength);
    }
    this.ends.set(id, end);
  }

  /** Forgets the marks from `tick` on. */
  rewind(tick: number): void {
    this.ticks.length = this.countBefore(tick);
  }

  showUpTo(tick: number): void {
    this.geometry.setDrawRange(0, cornersInPiece * this.countBefore(tick + 1));
  }

  private countBefore(tick: number): number {
    return this.ticks.findLastIndex((each) => each < tick) + 1;
  }

  private addPiece(tick: number, corners: Vector3[], strength: number): void {
    if (this.ticks.length === mostPieces) {
      const dropped = this.ticks.splice(0, mostPieces / 4).length;
      for (const { array, itemSize } of [this.corners, this.shades]) {
        array.copyWithin(0, dropped * cornersInPiece * itemSize);
      }
    }
    const first = cornersInPiece * (this.ticks.push(tick) - 1);
    corners.forEach(({ x, y, z }, i) => {
      this.corners.setXYZ(first + i, x, y, z);
      this.shades.setXYZW(first + i, 0.01, 0.008, 0.006, 0.5 * strength);
    });
    this.corners.needsUpdate = this.shades.needsUpdate = true;
  }
}
