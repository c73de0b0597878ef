// Files in and out of the page: vehicles as JSON, and levels.
import { Pane } from 'tweakpane';
import { Mesh } from 'three';
import type { App } from '../app';
import { guessFit, ownLevel } from '../levels/own-level';
import type { Fit } from '../levels/own-level';
import { isLevel, readLevel } from '../levels/read-level';
import type { LevelFile } from '../levels/read-level';
import { Refusal } from '../kartwheel';
import { readVehicleFile } from '../tuning/read-file';
import type { Tuning } from '../tuning/tuning';
import { writeVehicleFile } from '../tuning/write-file';
import { byId, element, make, notify, report } from './dom';
import { openTab } from './menus';

function save(tuning: Tuning): void {
  const href = URL.createObjectURL(
    new Blob([writeVehicleFile(tuning)], { type: 'application/json' }),
  );
  make('a', { href, download: `${tuning.preset.name}.json` }).click();
  URL.revokeObjectURL(href);
  if (tuning.refused.size > 0) {
    notify(
      `Saved without the refused values of ${[...tuning.refused.keys()].join(', ')}.`,
      'fault',
    );
  }
}

export class Files {
  private fitPane?: Pane;

  constructor(private readonly app: App) {
    const picker = byId('files', HTMLInputElement);
    const pick = (accept: string) => () => Object.assign(picker, { accept, value: '' }).click();
    element('save').onclick = () => save(app.tuning);
    element('load').onclick = pick('.json,.jsonc');
    element('open').onclick = pick('');
    picker.onchange = () => void this.take([...(picker.files ?? [])]);
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      void this.take([...(event.dataTransfer?.files ?? [])]);
    });
  }

  private async take(files: File[]): Promise<void> {
    const file = files.find(isLevel) ?? files[0];
    if (!file) {
      return;
    }
    try {
      if (isLevel(file)) {
        this.openLevel(await readLevel(file, files));
      } else if (/\.jsonc?$/i.test(file.name)) {
        const { preset, def } = readVehicleFile(new Uint8Array(await file.arrayBuffer()));
        this.app.load(preset, def);
      } else {
        throw new Refusal('expected a vehicle (.json) or a level (.obj, .gltf or .glb)');
      }
      notify(`Loaded ${file.name}`);
    } catch (error) {
      report(error, `${file.name}: `);
    }
  }

  private openLevel(file: LevelFile): void {
    const { app } = this;
    const fit: Fit = guessFit(file);
    const scene = ownLevel(file, fit);
    app.enter(scene);

    this.fitPane?.dispose();
    const pane = (this.fitPane = new Pane({ container: element('fit-fields') }));
    pane.addBinding(fit, 'scale', { label: 'metres in a unit', min: 1e-4, format: String });
    pane.addBinding(fit, 'up', { label: 'up', options: { '+Y': 'y', '+Z': 'z' } });
    pane.addBinding(fit, 'floor', { label: 'add a floor' });
    pane.on('change', ({ last }) => {
      if (last) {
        fit.start = undefined;
        app.enter(scene);
      }
    });
    element('view').ondblclick = (event) => {
      const hits =
        app.scene === scene ? app.rayThrough(event).intersectObject(app.game.scenery) : [];
      const ground = hits.find(({ object }) => object instanceof Mesh && object.receiveShadow);
      if (ground) {
        fit.start = ground.point.toArray();
        app.enter(scene);
      }
    };
    element('fit').hidden = false;
    openTab('level');
  }
}
