// Materials, and the few textures, which are drawn here rather than loaded.
import {
  CanvasTexture,
  DoubleSide,
  Material,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from 'three';
import type { BufferGeometry, ColorRepresentation, Object3D } from 'three';

export type Paint = Material | ColorRepresentation;

export function matte(color: ColorRepresentation): MeshLambertMaterial {
  return new MeshLambertMaterial({ color, flatShading: true });
}

export function gloss(color: ColorRepresentation): MeshPhongMaterial {
  return new MeshPhongMaterial({ color, flatShading: true, shininess: 60, specular: '#333' });
}

/** For geometry that has a colour at each vertex. */
export function tinted(): MeshLambertMaterial {
  return new MeshLambertMaterial({ vertexColors: true, flatShading: true });
}

/** `draw` fills the unit square, which repeats. */
export function pattern(draw: (pen: CanvasRenderingContext2D) => void): MeshLambertMaterial {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = 256;
  const pen = canvas.getContext('2d');
  if (pen) {
    pen.scale(canvas.width, canvas.height);
    draw(pen);
  }
  const map = new CanvasTexture(canvas);
  map.wrapS = map.wrapT = RepeatWrapping;
  map.colorSpace = SRGBColorSpace;
  map.anisotropy = 8;
  return new MeshLambertMaterial({ map, side: DoubleSide });
}

type Patch = [color: string, left: number, top: number, width: number, height: number];

export function patches(ground: string, ...others: Patch[]): MeshLambertMaterial {
  return pattern((pen) => {
    for (const [color, ...area] of [[ground, 0, 0, 1, 1] as Patch, ...others]) {
      pen.fillStyle = color;
      pen.fillRect(...area);
    }
  });
}

export function checker(a: string, b: string, across: number, along = across): Material {
  const material = patches(a, [b, 0, 0, 0.5, 0.5], [b, 0.5, 0.5, 0.5, 0.5]);
  material.map?.repeat.set(across / 2, along / 2);
  return material;
}

/** A road, for geometry whose texture runs across it in u and along it in v. */
export function roadway(surface: string, kerb: string): Material {
  const white = '#f2f2ee';
  return patches(
    surface,
    [white, 0, 0, 0.06, 1],
    [white, 0.94, 0, 0.06, 1],
    ...[0, 0.94].flatMap((left) => [0, 0.5].map((top): Patch => [kerb, left, top, 0.06, 0.25])),
    [white, 0.494, 0, 0.012, 0.4],
  );
}

export function crate(): Material {
  return patches('#9c6733', ['#d9a560', 0.1, 0.1, 0.8, 0.8], ['#9c6733', 0, 0.46, 1, 0.08]);
}

/** A mesh that casts and takes shadows. */
export function solidMesh(geometry: BufferGeometry, paint: Paint): Mesh {
  const mesh = new Mesh(geometry, paint instanceof Material ? paint : matte(paint));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Frees what `root` and all under it hold on the graphics card. */
export function discard(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat()) {
      Object.values(each).forEach((value) => value instanceof Texture && value.dispose());
      each.dispose();
    }
  });
}
