// The canvas, its camera and the sky, in which one scene at a time is shown.
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import type { Vector3Like } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Game } from '../game/game';
import { Sky } from './sky';

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(60, 1, 0.3, 12000);
  private readonly renderer: WebGLRenderer;
  private readonly sky = new Sky();
  private readonly orbit: OrbitControls;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;

    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.scene.add(this.sky);
    this.scene.fog = this.sky.fog;
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.enablePan = this.orbit.enabled = false;
  }

  follow(game: Game): void {
    game.aim(this.camera);
    this.orbit.enabled = false;
    this.orbit.target.copy(game.focus);
  }

  /** Leaves the camera to the mouse, and carries it along when `subject` moves. */
  circle(subject: Vector3Like): void {
    this.orbit.enabled = true;
    this.camera.position.add(subject).sub(this.orbit.target);
    this.orbit.target.copy(subject);
    this.camera.lookAt(this.orbit.target);
  }

  render(game: Game): void {
    const { canvas, camera, renderer } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const ratio = renderer.getPixelRatio();
    if (
      canvas.width !== Math.floor(width * ratio) ||
      canvas.height !== Math.floor(height * ratio)
    ) {
      renderer.setSize(width, height, false);
    }
    camera.aspect = width / Math.max(height, 1);
    camera.updateProjectionMatrix();
    this.sky.update(game.weatherAt(camera.position), this.orbit.target, camera.position);
    renderer.render(this.scene, camera);
  }
}
