// One of the library's field tables, through which the page edits a def that it knows nothing of.
import { borrow, copyIn, kw, KW, outAll, outText, read, readBytes, sizeOf } from '../kartwheel';
import type { kw_field, kw_field_table, Pointer } from '../kartwheel';

/** The bytes of a C def. An edit makes a new one. */
export type Def = Uint8Array;

/** Text for a text, a choice or a uint64; numbers for any other field. */
export type Value = readonly number[] | string;

export type Edits = Iterable<readonly [path: string, value: Value]>;

export interface Field extends Pick<
  kw_field,
  'type' | 'flags' | 'min' | 'max' | 'count' | 'offset'
> {
  path: string;
  unit: string;
  help: string;
  choices: string[];
  address: Pointer<kw_field>;
}

const textTypes = [KW.FIELD_TEXT, KW.FIELD_CHOICE, KW.FIELD_UINT64];
const floatTypes = [KW.FIELD_FLOAT, KW.FIELD_ROTATION, KW.FIELD_CURVE];

export const holdsText = (field: Field) => textTypes.includes(field.type);

export const sameValue = (a: Value, b: Value) => String(a) === String(b);

function itemSize(field: Field): number {
  const types = {
    [KW.FIELD_TEXT]: 'u8',
    [KW.FIELD_DOUBLE]: 'f64',
    [KW.FIELD_UINT64]: 'u64',
    [KW.FIELD_CURVE]: 'kw_curve',
  };
  return sizeOf(types[field.type] ?? 'u32');
}

/** The names that `nameOf` gives for 0, 1 and so on, up to its first null. */
export function listNames(nameOf: (index: number) => string | null): string[] {
  const names: string[] = [];
  for (let name = nameOf(0); name !== null; name = nameOf(names.length)) {
    names.push(name);
  }
  return names;
}

/** 0.1 rather than 0.10000000149. */
function shortest(float: number): number {
  return Number(outText(KW.NUMBER_SIZE, (text) => kw.print_float(float, text)));
}

function describe(table: Pointer<kw_field_table>, field: kw_field): Field {
  return {
    ...field,
    path: field.path ?? '',
    unit: field.unit ?? '',
    help: field.help ?? '',
    choices: field.choices === 0 ? [] : listNames((i) => read('text', field.choices, i)),
    address: kw.field_find(table, field.path),
  };
}

export class FieldTable {
  readonly fields: Field[];
  private readonly byPath: Map<string, Field>;

  constructor(private readonly address: Pointer<kw_field_table>) {
    const { fields, count } = read('kw_field_table', address);
    this.fields = Array.from({ length: count }, (_, i) =>
      describe(address, read('kw_field', fields, i)),
    );
    this.byPath = new Map(this.fields.map((field) => [field.path, field]));
  }

  has(path: string): boolean {
    return this.byPath.has(path);
  }

  /** The library refuses an unknown path, and suggests the nearest. */
  find(path: string): Field {
    return (
      this.byPath.get(path) ??
      describe(this.address, read('kw_field', kw.field_find(this.address, path)))
    );
  }

  under(prefix: string): Field[] {
    return this.fields.filter((field) => field.path.startsWith(prefix));
  }

  /** The field that counts the items of a list: `wave_count` for `waves`. */
  counterOf(list: string): Field | undefined {
    return this.byPath.get(`${list.slice(0, -1)}_count`);
  }

  get(def: Def, path: string): Value {
    const field = this.find(path);
    if (holdsText(field)) {
      return outText(KW.NAME_SIZE, (text) => kw.field_get_text(field.address, def, text));
    }
    let count = 0;
    const numbers = outAll('f64', KW.MAX_FIELD_NUMBERS, (at) => {
      count = kw.field_get(field.address, def, at);
    }).slice(0, count);
    return floatTypes.includes(field.type) ? numbers.map(shortest) : numbers;
  }

  /** The numbers of a field, or none if the def has no such field. */
  numbers(def: Def, path: string): readonly number[] {
    const value = this.has(path) ? this.get(def, path) : [];
    return typeof value === 'string' ? [] : value;
  }

  /** Checks each value against its own range only. */
  edited(def: Def, edits: Edits): Def {
    return borrow(copyIn('u8', def), (at) => {
      for (const [path, value] of edits) {
        const { address } = this.find(path);
        if (typeof value === 'string') {
          kw.field_set_text(address, at, value);
        } else {
          kw.field_set(address, at, value, value.length);
        }
      }
      return readBytes(at, def.length);
    });
  }

  /** Zeroes every item of the lists, as a file that gives one of them whole does. */
  withoutLists(def: Def, lists: string[]): Def {
    const cleared = def.slice();
    for (const field of lists.flatMap((list) => this.under(`${list}[`))) {
      cleared.fill(0, field.offset, field.offset + field.count * itemSize(field));
    }
    return cleared;
  }

  validate(def: Def): void {
    kw.def_validate(this.address, def);
  }
}
