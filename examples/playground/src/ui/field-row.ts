// One field of the table as a row of the panel: its editor, its unit, its help and any refusal.
import type { BindingParams, FolderApi } from 'tweakpane';
import type { Reading } from '../game/game';
import { KW } from '../kartwheel';
import { holdsText, sameValue } from '../tuning/fields';
import type { Field, Value } from '../tuning/fields';
import { gauge, isOverSpeed } from '../tuning/gauges';
import type { Tuning } from '../tuning/tuning';
import { keysOf } from '../tuning/write-file';
import { CurveEditor } from './curve-editor';
import { make, setText } from './dom';

/** How a value is shown in one of Tweakpane's editors, and taken from it. */
interface Editor {
  options: BindingParams;
  shown: (value: Value) => unknown;
  taken: (shown: never) => Value;
}

const axes = ['x', 'y', 'z', 'w'];
const tidy = (number: number) => Number(number.toPrecision(7));

function editorFor(field: Field, usual: Value): Editor {
  const whole = field.type === KW.FIELD_INT || field.type === KW.FIELD_UINT;
  const size = Math.max(...(typeof usual === 'string' ? [] : usual).map(Math.abs), 0.1);
  const format = (number: number) => String(whole ? number : tidy(number));
  const number = whole
    ? { format, step: 1 }
    : { format, pointerScale: size / 200, keyScale: size / 20 };
  if (holdsText(field)) {
    const options = field.choices.map((name) => ({ text: name, value: name }));
    return {
      options: options.length > 0 ? { options } : { view: 'text' },
      shown: String,
      taken: String,
    };
  }
  if (field.type === KW.FIELD_FLAG) {
    return { options: {}, shown: (value) => value[0] === 1, taken: (on: boolean) => [Number(on)] };
  }
  if (field.type === KW.FIELD_CURVE || field.count > axes.length) {
    const groups = (value: number[]) => (field.type === KW.FIELD_CURVE ? keysOf(value) : [value]);
    return {
      options: { view: 'text' },
      shown: (value) =>
        groups(value as number[])
          .map((group) => group.join(' '))
          .join(', '),
      taken: (text: string) => (text.match(/[^\s,;[\]]+/g) ?? []).map(Number),
    };
  }
  if (field.count === 1) {
    return {
      options: number,
      shown: (value) => value[0],
      taken: (one: number) => [Number(format(one))],
    };
  }
  const own = axes.slice(0, field.count);
  return {
    options: Object.fromEntries(own.map((axis) => [axis, number])),
    shown: (value) => Object.fromEntries(own.map((axis, i) => [axis, value[i]])),
    taken: (point: Record<string, number>) => own.map((axis) => tidy(point[axis] ?? 0)),
  };
}

// A range may span nine powers of ten, so a slider covers only the part near the preset's value.
function sliderFor({ min, max, help }: Field, usual: number): HTMLInputElement {
  const narrow = 10;
  const reach = max - min <= narrow ? Infinity : 3 * Math.abs(usual) || narrow;
  const [low, high] = [Math.max(min, -reach), Math.min(max, reach)];
  return make('input', {
    type: 'range',
    min: `${low}`,
    max: `${high}`,
    step: 'any',
    ariaLabel: help,
  });
}

export class FieldRow {
  private readonly box: { value: unknown };
  private readonly editor: Editor;
  private readonly usual: Value;
  private readonly binding;
  private readonly refusal = make('p', { className: 'refusal', role: 'alert' });
  private readonly slider?: HTMLInputElement;
  private readonly curve?: CurveEditor;
  private refreshing = false;

  constructor(
    folder: FolderApi,
    private readonly tuning: Tuning,
    private readonly field: Field,
    isFixed: boolean,
    edit: (value: Value) => void,
  ) {
    const { table, preset } = tuning;
    const name = field.path.replace(/.*\./, '').replaceAll('_', ' ');
    this.usual = table.get(preset.def, field.path);
    this.editor = editorFor(field, this.usual);
    this.box = { value: this.editor.shown(tuning.get(field.path)) };
    this.binding = folder.addBinding(this.box, 'value', {
      ...this.editor.options,
      label: field.unit ? `${name} (${field.unit})` : name,
      disabled: isFixed,
    });
    this.binding.on('change', () => {
      if (!this.refreshing) {
        edit(this.editor.taken(this.box.value as never));
      }
    });

    const row = this.binding.element;
    row.classList.add('field');
    row.dataset.path = field.path;
    if (field.type === KW.FIELD_CURVE) {
      const reach = () =>
        isOverSpeed(field) ? (table.numbers(tuning.def, 'drive.top_speed')[0] ?? 1) : 1;
      this.curve = new CurveEditor(field, reach, edit);
      row.append(this.curve.element);
    } else if (field.type === KW.FIELD_FLOAT && field.count === 1 && !isFixed) {
      const slider = (this.slider = row.appendChild(sliderFor(field, Number(this.usual[0]))));
      slider.oninput = () => edit([Number(slider.valueAsNumber.toPrecision(3))]);
    }
    row.append(this.refusal, make('p', {}, isFixed ? 'This scene sets it.' : field.help));
    this.refresh();
  }

  refresh(): void {
    const { tuning, field, binding } = this;
    const value = tuning.get(field.path);
    const message = tuning.refused.get(field.path)?.message;
    this.box.value = this.editor.shown(value);
    this.refreshing = true;
    binding.refresh();
    this.refreshing = false;
    if (this.slider) {
      this.slider.value = String(value);
    }
    this.curve?.show(this.drawable(value));
    setText(this.refusal, message ?? '');
    binding.element.classList.toggle('refused', message !== undefined);
    binding.element.classList.toggle('edited', !sameValue(value, this.usual));
  }

  showReadings(readings: Reading[]): void {
    if (this.curve?.element.offsetParent) {
      this.curve.showGauged(gauge(this.tuning, this.field.path, readings));
    }
  }

  dispose(): void {
    this.curve?.dispose();
  }

  /** A refused curve is drawn too, unless it is not even keys in order. */
  private drawable(value: Value): readonly number[] {
    const keys = keysOf(value as number[]);
    const inOrder = keys.every(
      ([x, y], i) => Number.isFinite(x + y) && x > (keys[i - 1]?.[0] ?? -Infinity),
    );
    const fits = inOrder && keys.length > 0 && keys.length <= KW.MAX_CURVE_KEYS;
    return fits ? keys.flat() : this.tuning.table.numbers(this.tuning.def, this.field.path);
  }
}
