// The tuning of each preset. It lasts through changes of scene, and through a reload.
import { Refusal } from '../kartwheel';
import type { Preset } from './presets';
import { readVehicleFile } from './read-file';
import { Tuning } from './tuning';
import { writeVehicleFile } from './write-file';

const keyOf = (preset: Preset) => `kartwheel.tuning.${preset.name}`;

// A browser may deny storage, and what an older library stored may no longer load.
function ifPossible(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof DOMException || error instanceof Refusal)) {
      throw error;
    }
  }
}

export class Garage {
  private readonly tunings = new Map<Preset, Tuning>();

  tuningOf(preset: Preset): Tuning {
    const tuning = this.tunings.get(preset) ?? recall(preset);
    this.tunings.set(preset, tuning);
    return tuning;
  }

  store(): void {
    for (const [preset, tuning] of this.tunings) {
      ifPossible(() => sessionStorage.setItem(keyOf(preset), writeVehicleFile(tuning)));
    }
  }
}

function recall(preset: Preset): Tuning {
  const tuning = new Tuning(preset);
  ifPossible(() => {
    const stored = sessionStorage.getItem(keyOf(preset));
    if (stored !== null) {
      tuning.replace(readVehicleFile(new TextEncoder().encode(stored)).def);
    }
  });
  return tuning;
}
