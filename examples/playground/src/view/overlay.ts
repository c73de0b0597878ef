// The library's debug lines, and a marker to click at each collision, over the scene.
import {
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  OctahedronGeometry,
  Vector3,
} from 'three';
import type { Camera, Raycaster } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Collision } from '../game/game';

const mostMarkers = 40;
/** A marker's radius for each metre from the camera. */
const markerSize = 0.022;

const onTop = { depthTest: false, transparent: true, fog: false };

export class Overlay extends Group {
  private readonly lines = new LineSegments2(
    new LineSegmentsGeometry(),
    new LineMaterial({ linewidth: 2, vertexColors: true, ...onTop }),
  );
  private readonly markers = new InstancedMesh(
    new OctahedronGeometry(),
    new MeshBasicMaterial({ opacity: 0.85, ...onTop }),
    mostMarkers,
  );
  private marked: Collision[] = [];

  constructor() {
    super();
    this.lines.frustumCulled = this.markers.frustumCulled = false;
    this.lines.renderOrder = this.markers.renderOrder = 10;
    this.markers.setColorAt(0, new Color());
    this.add(this.lines, this.markers);
  }

  showLines(lines: number[][]): void {
    this.lines.visible = lines.length > 0;
    if (!this.lines.visible) {
      return;
    }
    const color = new Color();
    const colors = lines.flatMap((line) => {
      const { r, g, b } = color.setHex(line[6] ?? 0);
      return [r, g, b, r, g, b];
    });
    const points = lines.flatMap((line) => line.slice(0, 6));
    this.lines.geometry.dispose();
    this.lines.geometry = new LineSegmentsGeometry().setPositions(points).setColors(colors);
  }

  showCollisions(collisions: Collision[], chosen: Collision | undefined, camera: Camera): void {
    const { markers } = this;
    this.marked = collisions.slice(-mostMarkers);
    this.marked.forEach((collision, i) => {
      const at = new Vector3().copy(collision.position);
      const size = markerSize * at.distanceTo(camera.position);
      markers.setMatrixAt(i, new Matrix4().makeScale(size, size, size).setPosition(at));
      markers.setColorAt(i, new Color(collision === chosen ? '#ffffff' : '#ff3d71'));
    });
    markers.count = this.marked.length;
    markers.instanceMatrix.needsUpdate = true;
    if (markers.instanceColor) {
      markers.instanceColor.needsUpdate = true;
    }
  }

  collisionAlong(ray: Raycaster): Collision | undefined {
    this.markers.computeBoundingSphere();
    return this.marked[ray.intersectObject(this.markers)[0]?.instanceId ?? -1];
  }
}
