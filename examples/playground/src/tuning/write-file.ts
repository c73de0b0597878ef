// A tuning as a file that kartwheel::data reads: its preset, and what differs from that.
import { KW } from '../kartwheel';
import { sameValue } from './fields';
import type { Field, Value } from './fields';
import type { Tuning } from './tuning';

type Tree = Record<string, unknown>;

export function keysOf(curve: readonly number[]): [number, number][] {
  return curve.flatMap((x, i) => (i % 2 === 0 ? [[x, curve[i + 1] ?? 0] as [number, number]] : []));
}

function jsonOf(field: Field, value: Value): unknown {
  if (typeof value === 'string') {
    return value;
  }
  if (field.type === KW.FIELD_CURVE) {
    return keysOf(value);
  }
  if (field.type === KW.FIELD_FLAG) {
    return value[0] === 1;
  }
  return field.count > 1 ? value : value[0];
}

// An item that is passed over is written as null, which leaves it as it was.
function put(root: Tree, path: string, value: unknown): void {
  const steps = path.match(/\w+/g) ?? [];
  let tree = root;
  steps.forEach((step, i) => {
    const next = steps[i + 1];
    tree[step] ??= next === undefined ? value : /^\d/.test(next) ? [] : {};
    tree = tree[step] as Tree;
  });
}

function overridesOf({ table, def, preset }: Tuning): Tree {
  const differs = (base: typeof def) => (field: Field) =>
    !sameValue(table.get(def, field.path), table.get(base, field.path));
  const rewritten = (preset.model.wholeLists ?? []).filter((list) =>
    table.under(`${list}[`).some(differs(preset.def)),
  );
  const changes = table.fields.filter(differs(table.withoutLists(preset.def, rewritten)));
  // A list sets its counter to its own length, unless the counter is given too.
  const lists = changes.flatMap(({ path }) =>
    [...path.matchAll(/\[/g)].map((bracket) => path.slice(0, bracket.index)),
  );
  const counters = lists.flatMap((list) => table.counterOf(list) ?? []);
  const overrides: Tree = {};
  for (const field of [...changes, ...counters]) {
    put(overrides, field.path, jsonOf(field, table.get(def, field.path)));
  }
  return overrides;
}

// The format has no vehicle file for a jelly car, so it gets the least scene that shows it off.
function jellyScene(tuning: Tree): Tree {
  const floor = { name: 'floor', motion: 'static', box: [400, 2], position: [0, -1] };
  const car = { name: 'car', position: [0, 2], tuning, inputs: [{ time: 0, throttle: 1 }] };
  return { version: 1, seconds: 5, jelly: { bodies: [floor], cars: [car] } };
}

export function writeVehicleFile(tuning: Tuning): string {
  const { name, model } = tuning.preset;
  const overrides = overridesOf(tuning);
  const file =
    model.name === 'jelly'
      ? jellyScene(overrides)
      : { version: 1, preset: name, tuning: overrides };
  // No string holds a raw line break, so this finds only lists of numbers.
  const listOfNumbers = /\[\n[-+\d\se.,]+\]/g;
  const onOneLine = (list: string) => list.replace(/\s/g, '').replaceAll(',', ', ');
  return JSON.stringify(file, null, 2).replace(listOfNumbers, onOneLine) + '\n';
}
