// A preset and a designer's edits to it.
import { Refusal } from '../kartwheel';
import type { Def, Edits, FieldTable, Value } from './fields';
import { validated } from './presets';
import type { Preset } from './presets';

export class Tuning {
  /** Always valid. */
  def: Def;
  /**
   * Edits that the library would not take, with its messages. They are kept and tried again after
   * each later edit, as fields that limit each other may have to change together.
   */
  readonly refused = new Map<string, { value: Value; message: string }>();

  constructor(readonly preset: Preset) {
    this.def = preset.def;
  }

  get table(): FieldTable {
    return this.preset.model.table;
  }

  /** What the designer last gave, whether or not it was taken. */
  get(path: string): Value {
    return this.refused.get(path)?.value ?? this.table.get(this.def, path);
  }

  set(path: string, value: Value): void {
    const waiting = new Map([...this.refused].map(([at, edit]) => [at, edit.value]));
    waiting.set(path, value);
    this.refused.clear();
    // A value beyond its own range must not hold back those that need only each other.
    const inRange = [...waiting].filter(
      (edit) => messageOf(() => this.table.edited(this.def, [edit])) === undefined,
    );
    if (this.attempt(inRange) === undefined) {
      inRange.forEach(([at]) => waiting.delete(at));
    }
    for (const [at, wanted] of [...waiting].reverse()) {
      const message = this.attempt([[at, wanted]]);
      if (message !== undefined) {
        this.refused.set(at, { value: wanted, message });
      }
    }
  }

  replace(def: Def): void {
    this.def = def;
    this.refused.clear();
  }

  private attempt(edits: Edits): string | undefined {
    return messageOf(
      () => (this.def = validated(this.preset.model, this.table.edited(this.def, edits))),
    );
  }
}

function messageOf(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) {
      return error.message;
    }
    throw error;
  }
}
