// A vehicle file, or the first vehicle of a scene, set through the field table.
import { KW } from '../kartwheel';
import { holdsText } from './fields';
import type { Def, Field, FieldTable, Value } from './fields';
import { Json } from './json';
import { presetNamed, validated } from './presets';
import type { Preset } from './presets';

const fileKeys = ['$schema', 'version', 'preset', 'tuning'];

const isAngle = (field: Field) => field.unit === 'rad' || field.unit === 'rad/s';

function curveOf(node: Json): number[] {
  return node.items().flatMap((key) => {
    const pair = key.items();
    if (pair.length !== 2) {
      throw key.expected('a list of 2 numbers');
    }
    return pair.map((each) => each.number());
  });
}

function valueOf(node: Json, field: Field, scale: number): Value {
  if (holdsText(field)) {
    if (field.type === KW.FIELD_UINT64 && node.type === 'number') {
      return node.source;
    }
    if (typeof node.value !== 'string') {
      throw node.expected('text');
    }
    return node.value;
  }
  if (field.type === KW.FIELD_FLAG) {
    if (node.type !== 'boolean') {
      throw node.expected('true or false');
    }
    return [Number(node.value)];
  }
  if (field.type === KW.FIELD_CURVE && node.type !== 'number') {
    return curveOf(node).map((number) => number * scale);
  }
  return (field.count > 1 ? node.items() : [node]).map((each) => each.number() * scale);
}

class DefReader {
  constructor(
    private readonly table: FieldTable,
    public def: Def,
  ) {}

  readGroup(node: Json, prefix: string): void {
    const members = node.members();
    for (const [key, member] of members) {
      const plain = key.replace(/_deg$/, '');
      const field = this.table.has(prefix + plain) ? this.table.find(prefix + plain) : undefined;
      if (/[.[]/.test(key)) {
        throw member.refusal(`"${key}" is not a key: write an object for each level`);
      } else if (plain === key || !field || !isAngle(field)) {
        this.read(member, prefix + key);
      } else if (members.has(plain)) {
        throw member.refusal(`${member.path} repeats "${plain}"; give one of the two`);
      } else {
        this.set(member, field.path, valueOf(member, field, Math.PI / 180));
      }
    }
    this.countItems(members, prefix);
  }

  private countItems(members: Map<string, Json>, prefix: string): void {
    for (const [key, member] of members) {
      const counter = member.type === 'array' ? this.table.counterOf(prefix + key) : undefined;
      if (counter && !members.has(counter.path.slice(prefix.length))) {
        this.set(member, counter.path, [member.items().length]);
      }
    }
  }

  private read(node: Json, path: string): void {
    if (this.table.under(`${path}.`).length > 0) {
      this.readGroup(node, `${path}.`);
    } else if (this.table.under(`${path}[`).length > 0) {
      node.items().forEach((item, i) => {
        if (item.type !== 'null') {
          this.read(item, `${path}[${i}]`);
        }
      });
    } else {
      const field = node.blame(() => this.table.find(path));
      this.set(node, path, valueOf(node, field, 1));
    }
  }

  private set(node: Json, path: string, value: Value): void {
    this.def = node.blame(() => this.table.edited(this.def, [[path, value]]));
  }
}

function overridden(preset: Preset, tuning: Json | undefined): Def {
  if (!tuning) {
    return preset.def;
  }
  const { table, wholeLists = [] } = preset.model;
  const given = wholeLists.filter((list) => tuning.members().has(list));
  const reader = new DefReader(table, table.withoutLists(preset.def, given));
  reader.readGroup(tuning, '');
  return tuning.blame(() => validated(preset.model, reader.def));
}

function firstOf(list: Json): Map<string, Json> {
  const [first] = list.items();
  if (!first) {
    throw list.expected('a list with a vehicle in it');
  }
  return first.members();
}

export function readVehicleFile(bytes: Uint8Array): { preset: Preset; def: Def } {
  const root = Json.parse(bytes).members();
  const version = root.get('version');
  if (version && version.value !== 1) {
    throw version.expected('1, the version of the format that this reads');
  }
  const vehicles = root.get('vehicles');
  const jellyCars = vehicles ? undefined : root.get('jelly')?.members().get('cars');
  const list = vehicles ?? jellyCars;
  for (const [key, member] of list ? [] : root) {
    if (!fileKeys.includes(key)) {
      throw member.refusal(`"${key}" is not a known key; a vehicle has: ${fileKeys.join(', ')}`);
    }
  }
  const vehicle = list ? firstOf(list) : root;
  const name = vehicle.get('preset');
  if (name && name.type !== 'string') {
    throw name.expected('the name of a preset, such as "kart"');
  }
  const preset =
    name?.blame(() => presetNamed(String(name.value))) ??
    presetNamed(jellyCars ? 'jelly_car' : 'kart');
  return { preset, def: overridden(preset, vehicle.get('tuning')) };
}
