// An OBJ or a glTF file as triangles, in the file's own units and axes.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  InstancedMesh,
  LoadingManager,
  Matrix4,
  Mesh,
} from 'three';
import type { Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { kw, read, readBytes, Refusal, sizeOf } from '../kartwheel';

export interface LevelFile {
  name: string;
  /** What is driven on. */
  triangles: BufferGeometry;
  /** The artist's own meshes and materials, if the file has them. */
  model?: Object3D;
}

export const isLevel = (file: File) => /\.(obj|gltf|glb)$/i.test(file.name);

// Each material gets a pale colour of its own.
function colorsOf(surfaces: Uint16Array): BufferAttribute {
  const goldenTurn = 0.382;
  const colors = new BufferAttribute(new Float32Array(9 * surfaces.length), 3);
  const color = new Color();
  for (let corner = 0; corner < colors.count; corner++) {
    const { r, g, b } = color.setHSL(
      0.6 + goldenTurn * (surfaces[Math.floor(corner / 3)] ?? 0),
      0.18,
      0.45,
    );
    colors.setXYZ(corner, r, g, b);
  }
  return colors;
}

function readObj(bytes: Uint8Array): BufferGeometry {
  const obj = kw.obj_parse(bytes, bytes.length, null, null);
  try {
    const { vertices, vertex_count, indices, surfaces, triangle_count } = read('kw_obj', obj).mesh;
    const copy = (at: number, type: string, count: number) =>
      readBytes(at, count * sizeOf(type)).buffer;
    const ids =
      surfaces === 0
        ? new Uint16Array(triangle_count)
        : new Uint16Array(copy(surfaces, 'u16', triangle_count));
    return new BufferGeometry()
      .setAttribute(
        'position',
        new BufferAttribute(new Float32Array(copy(vertices, 'kw_vec3', vertex_count)), 3),
      )
      .setIndex(new BufferAttribute(new Uint32Array(copy(indices, 'u32', 3 * triangle_count)), 1))
      .toNonIndexed()
      .setAttribute('color', colorsOf(ids));
  } finally {
    kw.obj_destroy(obj);
  }
}

// Whatever the file names is looked for among the files that came with it, and never fetched.
async function readGltf(bytes: ArrayBuffer, companions: File[]): Promise<Object3D> {
  const urls = new Map(companions.map((file) => [file.name, URL.createObjectURL(file)]));
  const missing: string[] = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    const name = decodeURIComponent(url.split('/').at(-1) ?? '');
    const found = /^(data|blob):/.test(url) ? url : urls.get(name);
    if (found === undefined) {
      missing.push(name);
    }
    return found ?? 'data:,';
  });
  try {
    const { scene, scenes } = await new GLTFLoader(manager)
      .setMeshoptDecoder(MeshoptDecoder)
      .parseAsync(bytes, '');
    return scenes.length > 0 ? scene : new Mesh();
  } catch (error) {
    const why = error instanceof Error ? error.message : String(error);
    throw new Refusal(
      missing.length > 0
        ? `drop it together with ${missing.join(', ')}`
        : `this is not glTF that can be read: ${why}`,
    );
  } finally {
    urls.forEach((url) => URL.revokeObjectURL(url));
  }
}

const isMesh = (object: Object3D): object is Mesh => object instanceof Mesh;

function placesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) {
    return [mesh.matrixWorld];
  }
  return Array.from({ length: mesh.count }, (_, i) =>
    mesh.getMatrixAt(i, new Matrix4()).premultiply(mesh.matrixWorld),
  );
}

function trianglesOf(model: Object3D): BufferGeometry {
  const pieces: BufferGeometry[] = [];
  model.updateMatrixWorld(true);
  model.traverse((mesh) => {
    if (isMesh(mesh) && mesh.geometry.hasAttribute('position')) {
      mesh.castShadow = mesh.receiveShadow = true;
      // The sky lights nothing by reflection, so bare metal would be black.
      Object.assign(mesh.material, { metalness: 0 });
      // A file may hold its corners as small integers, which could not take a transform.
      const packed = mesh.geometry.getAttribute('position');
      const corners = new BufferAttribute(new Float32Array(3 * packed.count), 3);
      for (let i = 0; i < packed.count; i++) {
        corners.setXYZ(i, packed.getX(i), packed.getY(i), packed.getZ(i));
      }
      const bare = new BufferGeometry()
        .setAttribute('position', corners)
        .setIndex(mesh.geometry.index);
      const loose = bare.index ? bare.toNonIndexed() : bare;
      pieces.push(...placesOf(mesh).map((matrix) => loose.clone().applyMatrix4(matrix)));
    }
  });
  if (pieces.length === 0) {
    throw new Refusal('it has no triangles');
  }
  return mergeGeometries(pieces);
}

export async function readLevel(file: File, companions: File[]): Promise<LevelFile> {
  const { name } = file;
  const bytes = await file.arrayBuffer();
  if (/\.obj$/i.test(name)) {
    return { name, triangles: readObj(new Uint8Array(bytes)) };
  }
  const model = await readGltf(bytes, companions);
  return { name, triangles: trianglesOf(model), model };
}
