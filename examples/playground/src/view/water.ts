// The sea, shaped on the graphics card by the same waves that the library's boats float on.
import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Mesh,
  MeshPhongMaterial,
  PlaneGeometry,
} from 'three';
import type { Vector3 } from 'three';
import { kw, KW, out, outBytes, sizeOf } from '../kartwheel';
import type { kw_water_def } from '../kartwheel';

const cells = 160;
const reach = 3000;
/** The side of the cells at the centre, in metres. */
const finest = 0.7;

// `surface` is the function of docs/water.md. Far off, where the grid is too coarse to carry the
// waves, they fade from its shape and then from its shading.
const waves = /* glsl */ `
  uniform vec4 waves[${2 * KW.MAX_WAVES}];
  varying vec2 rest;

  vec3 surface(vec2 rest, out vec3 normal) {
    vec3 place = vec3(rest.x, 0.0, rest.y), alongX = vec3(1, 0, 0), alongZ = vec3(0, 0, 1);
    for (int i = 0; i < ${KW.MAX_WAVES}; i++) {
      vec4 wave = waves[2 * i], size = waves[2 * i + 1];
      if (size.x == 0.0) break;
      float angle = wave.z * dot(wave.xy, rest) + wave.w, s = sin(angle), c = cos(angle);
      vec3 sway = size.y * vec3(wave.x, 0.0, wave.y), rise = vec3(0.0, size.x, 0.0);
      place += rise * c - sway * s;
      vec3 slope = wave.z * (-rise * s - sway * c);
      alongX += slope * wave.x;
      alongZ += slope * wave.y;
    }
    normal = normalize(cross(alongZ, alongX));
    return place;
  }
`;

const shape = /* glsl */ `
  rest = position.xz;
  vec3 unused;
  vec3 transformed = mix(surface(rest, unused), position, smoothstep(120.0, 260.0, length(rest)));`;

const shade = /* glsl */ `
  vec3 tilt;
  float height = surface(rest, tilt).y, far = smoothstep(100.0, 700.0, length(rest));
  tilt = normalize(mix(tilt, vec3(0, 1, 0), far));
  normal = mat3(viewMatrix) * tilt;
  float crest = smoothstep(-1.2, 1.4, height * (1.0 - far));
  float glancing = pow(1.0 - abs(dot(normal, normalize(vViewPosition))), 5.0);
  diffuseColor.rgb = mix(diffuseColor.rgb * mix(0.55, 1.5, crest), fogColor, 0.45 * glancing);
  diffuseColor.rgb += 0.35 * smoothstep(0.9, 1.0, crest);
  diffuseColor.a = mix(diffuseColor.a, 1.0, max(glancing, far));`;

function grid(): BufferGeometry {
  const square = new PlaneGeometry(2, 2, cells, cells).rotateX(-Math.PI / 2);
  const near = (finest * cells) / 2;
  const spread = (share: number) => near * share + (reach - near) * share ** 7;
  const corners = Array.from(square.getAttribute('position').array, spread);
  return square.setAttribute('position', new Float32BufferAttribute(corners, 3));
}

export class Water extends Mesh {
  private time = 0;
  private readonly waves = { value: new Float32Array() };

  constructor(readonly def: kw_water_def) {
    const paint = new MeshPhongMaterial({
      color: '#0a7fa8',
      specular: '#8899aa',
      shininess: 250,
      transparent: true,
      opacity: 0.8,
      side: DoubleSide,
      forceSinglePass: true,
    });
    super(grid(), paint);
    this.receiveShadow = true;
    this.frustumCulled = false;
    paint.onBeforeCompile = (shader) => {
      shader.uniforms.waves = this.waves;
      shader.vertexShader = waves + shader.vertexShader.replace('#include <begin_vertex>', shape);
      shader.fragmentShader =
        waves + shader.fragmentShader.replace('#include <normal_fragment_maps>', shade);
    };
  }

  covers(point: Vector3): boolean {
    return (
      out('kw_water_sample', (at) => kw.water_evaluate(this.def, this.time, point, 1, at)).depth > 0
    );
  }

  update(time: number, focus: Vector3): void {
    this.time = time;
    this.position.copy(focus).divideScalar(finest).round().multiplyScalar(finest);
    this.position.y = this.def.level;
    const bytes = outBytes(KW.MAX_WAVES * sizeOf('kw_wave_uniform'), (at) =>
      kw.water_uniforms(this.def, time, this.position, at),
    );
    this.waves.value = new Float32Array(bytes.buffer);
  }
}
