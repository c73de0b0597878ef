// The sky, the haze and the sun, whose shadows are sharp round the player.
import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  MathUtils,
  Mesh,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import type { Weather } from './weather';

const shadowReach = 45;
const shadowTexels = 2048;

const vertexShader = /* glsl */ `
  varying vec3 way;
  void main() {
    way = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const fragmentShader = /* glsl */ `
  uniform vec3 zenith, horizon, up, sun;
  uniform float space;
  varying vec3 way;

  float stars(vec3 look) {
    vec3 cell = floor(look * 90.0);
    float chance = fract(sin(dot(cell, vec3(12.9898, 78.233, 37.719))) * 43758.5453);
    return step(0.97, chance) * smoothstep(0.25, 0.0, length(look * 90.0 - cell - 0.5));
  }

  void main() {
    vec3 look = normalize(way);
    vec3 air = mix(zenith, horizon, pow(1.0 - clamp(dot(look, up), 0.0, 1.0), 5.0));
    float glow = max(dot(look, sun), 0.0);
    vec3 color = mix(air, vec3(0.002, 0.003, 0.012), space) + stars(look) * space;
    gl_FragColor = vec4(color + 0.2 * pow(glow, 60.0) + smoothstep(0.9992, 0.9995, glow), 1.0);
    #include <colorspace_fragment>
  }`;

export class Sky extends Group {
  readonly fog = new Fog('white');
  private readonly sun = new DirectionalLight('white', 2);
  private readonly ambient = new HemisphereLight('#e4efff', 'white', 1.7);
  private readonly uniforms = {
    zenith: { value: new Color() },
    horizon: { value: this.fog.color },
    up: { value: this.ambient.position },
    sun: { value: new Vector3() },
    space: { value: 0 },
  };

  constructor() {
    super();
    const { uniforms } = this;
    const paint = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, side: BackSide });
    const dome = new Mesh(new SphereGeometry(1, 16, 12), paint);
    dome.frustumCulled = false;
    dome.renderOrder = 1;

    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(shadowTexels);
    shadow.normalBias = 0.04;
    shadow.bias = -0.0002;
    shadow.camera.left = shadow.camera.bottom = -shadowReach;
    shadow.camera.right = shadow.camera.top = shadowReach;
    this.add(dome, this.sun, this.sun.target, this.ambient);
  }

  update(weather: Weather, focus: Vector3, eye: Vector3): void {
    const { zenith, up, sun, space } = this.uniforms;
    const { planet } = weather;
    zenith.value.set(weather.zenith);
    sun.value.set(...weather.sun).normalize();
    up.value.set(0, 1, 0);
    space.value = 0;
    if (planet) {
      const altitude = up.value.subVectors(eye, new Vector3(...planet.center)).length();
      up.value.normalize();
      space.value = MathUtils.smoothstep((altitude - planet.radius) / planet.atmosphere, 0.1, 1);
    }
    this.fog.color.set(weather.horizon);
    this.fog.far = weather.visibility * (1 + 12 * space.value);
    this.fog.near = this.fog.far / 10;
    this.ambient.groundColor.set(weather.bounce);
    this.sun.color.set(weather.sunlight);
    this.aimSun(focus);
  }

  // Moving by whole texels keeps the edges of shadows from crawling.
  private aimSun(focus: Vector3): void {
    const texel = (2 * shadowReach) / shadowTexels;
    const { quaternion, far } = this.sun.shadow.camera;
    const target = this.sun.target.position.copy(focus);
    target.applyQuaternion(quaternion.clone().invert()).divideScalar(texel).round();
    target.multiplyScalar(texel).applyQuaternion(quaternion);
    this.sun.position.copy(target).addScaledVector(this.uniforms.sun.value, far / 2);
  }
}
