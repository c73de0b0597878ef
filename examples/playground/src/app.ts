// The playground: one scene and one vehicle at a time, and the frame that shows them.
import { Raycaster, Vector2 } from 'three';
import type { Game } from './game/game';
import { Timeline } from './game/timeline';
import { scenes } from './scenes';
import type { Scene } from './scenes/scene';
import type { Def } from './tuning/fields';
import { Garage } from './tuning/garage';
import { presetNamed, presets } from './tuning/presets';
import type { Preset } from './tuning/presets';
import type { Tuning } from './tuning/tuning';
import { DebugPanel } from './ui/debug-panel';
import { byId, element, setText } from './ui/dom';
import { Hud } from './ui/hud';
import { Input } from './ui/input';
import { showMenus } from './ui/menus';
import { Transport } from './ui/transport';
import { TunePanel } from './ui/tune-panel';
import { Overlay } from './view/overlay';
import { Stage } from './view/stage';

/** All that lasts for one visit to a scene. */
interface Visit {
  scene: Scene;
  tuning: Tuning;
  game: Game;
  timeline: Timeline;
  panel: TunePanel;
}

const suits = (preset: Preset, scene: Scene) => preset.elements.includes(scene.element);

/** The page's address names the scene and the preset: `#race/kart`. */
function addressed(): [Scene, Preset] {
  const [id, name] = location.hash.slice(1).split('/');
  const scene = scenes.find((each) => each.id === id) ?? scenes[0];
  const preset = presets.find((each) => each.name === name && suits(each, scene));
  return [scene, preset ?? presetNamed(scene.preset)];
}

export class App {
  private readonly stage = new Stage(byId('view', HTMLCanvasElement));
  private readonly overlay = new Overlay();
  private readonly hud = new Hud();
  private readonly garage = new Garage();
  private readonly transport = new Transport(() => this.visit.timeline);
  private readonly input = new Input(() => this.transport.toggle());
  private readonly debug = new DebugPanel((collision) => {
    this.transport.paused = true;
    return this.visit.timeline.explain(collision);
  });
  /** The preset that was last driven in each scene, by the scene's id. */
  private readonly driven = new Map<string, Preset>();
  /** With the user's own level, once there is one. */
  private readonly scenes = new Map(scenes.map((scene) => [scene.id, scene]));
  private visit: Visit;

  constructor() {
    this.stage.scene.add(this.overlay);
    this.visit = this.begin(...addressed());

    const select = byId('preset', HTMLSelectElement);
    select.onchange = () => this.drive(presetNamed(select.value));
    element('restart').onclick = () => this.enter(this.scene);
    element('revert').onclick = () => this.load(this.tuning.preset, this.tuning.preset.def);
    this.stage.canvas.onclick = (event) => {
      const collision = this.overlay.collisionAlong(this.rayThrough(event));
      if (collision) {
        this.debug.choose(collision);
      }
    };
    addEventListener('hashchange', () => this.enter(...addressed()));
    addEventListener('pagehide', () => this.garage.store());
  }

  get scene(): Scene {
    return this.visit.scene;
  }

  get tuning(): Tuning {
    return this.visit.tuning;
  }

  get game(): Game {
    return this.visit.game;
  }

  /** If the scene cannot be built, the present one goes on. */
  enter(scene: Scene, preset = this.driven.get(scene.id) ?? presetNamed(scene.preset)): void {
    const last = this.visit;
    this.visit = this.begin(scene, preset);
    last.panel.dispose();
    last.game.dispose();
  }

  load(preset: Preset, def: Def): void {
    this.garage.tuningOf(preset).replace(def);
    if (preset !== this.tuning.preset) {
      this.drive(preset);
    }
    this.visit.panel.refresh();
  }

  rayThrough({ offsetX, offsetY }: MouseEvent): Raycaster {
    const { camera, canvas } = this.stage;
    const ray = new Raycaster();
    const point = new Vector2(
      (2 * offsetX) / canvas.clientWidth - 1,
      1 - (2 * offsetY) / canvas.clientHeight,
    );
    ray.setFromCamera(point, camera);
    return ray;
  }

  frame(seconds: number): void {
    const { stage, transport, debug, overlay } = this;
    const { game, timeline, panel } = this.visit;
    this.input.poll();
    if (transport.paused) {
      game.show();
      stage.circle(debug.chosen?.tick === timeline.now ? debug.chosen.position : game.focus);
    } else {
      timeline.play(seconds * transport.rate);
      game.show();
      stage.follow(game);
    }

    const reading = game.read();
    this.hud.update(reading, game.status(), this.input);
    transport.update();
    panel.showReadings([...timeline.readings(), reading]);
    if (debug.isOpen) {
      debug.list(timeline.collisions);
      setText(element('hash'), BigInt.asUintN(64, game.hash()).toString(16).padStart(16, '0'));
    }
    overlay.showLines(debug.layers === 0 ? [] : game.draw(debug.layers));
    overlay.showCollisions(debug.isOpen ? timeline.collisions : [], debug.chosen, stage.camera);
    stage.render(game);
  }

  /** Goes to another scene if the preset is not at home in this one. */
  private drive(preset: Preset): void {
    this.enter([this.scene, ...scenes].find((each) => suits(preset, each)) ?? this.scene, preset);
  }

  private begin(scene: Scene, preset: Preset): Visit {
    const tuning = this.garage.tuningOf(preset);
    const game = scene.start(tuning);
    const timeline = new Timeline(game, tuning, () => this.input.take());
    this.scenes.set(scene.id, scene);
    this.driven.set(scene.id, preset);
    this.input.bindings = scene.controls;
    this.transport.paused = false;
    this.debug.choose(undefined);
    this.stage.scene.add(game.scenery);
    game.show();
    this.stage.follow(game);
    showMenus([...this.scenes.values()], scene, preset, (next) => this.enter(next));
    history.replaceState(null, '', `#${scene.id}/${preset.name}`);
    return { scene, tuning, game, timeline, panel: new TunePanel(tuning, game.fixedPaths) };
  }
}
