// The vehicle models, and every preset that the library has for them.
import { bytesOf, kw, Refusal } from '../kartwheel';
import type { kw_pose, kw_vehicle, World } from '../kartwheel';
import { FieldTable, listNames } from './fields';
import type { Def } from './fields';

/** The kinds of scene that a vehicle is at home in. */
export type Element = 'land' | 'sea' | 'air' | 'space' | 'jelly';

export interface Model {
  name: 'arcade' | 'rally' | 'ship' | 'jelly';
  table: FieldTable;
  /** The lists that a file replaces whole. */
  wholeLists?: string[];
  /** The jelly car has none, as it lives in a world of another kind. */
  calls?: {
    create: (world: World, def: Def, pose: kw_pose) => kw_vehicle;
    retune: (world: World, vehicle: kw_vehicle, def: Def) => void;
  };
}

export interface Preset {
  name: string;
  model: Model;
  def: Def;
  elements: Element[];
}

const arcade: Model = {
  name: 'arcade',
  table: new FieldTable(kw.vehicle_fields()),
  calls: { create: kw.vehicle_create, retune: kw.vehicle_set_def },
};

const rally: Model = {
  name: 'rally',
  table: new FieldTable(kw.rally_fields()),
  calls: { create: kw.rally_create, retune: kw.rally_set_def },
};

const ship: Model = {
  name: 'ship',
  table: new FieldTable(kw.ship_fields()),
  wholeLists: ['behaviors', 'tweaks', 'parts', 'clips'],
  calls: { create: kw.ship_create, retune: kw.ship_set_def },
};

const jelly: Model = { name: 'jelly', table: new FieldTable(kw.jelly_car_fields()) };

function arcadePreset(name: string, index: number): Preset {
  const def = kw.vehicle_preset(index);
  const able: [Element, boolean][] = [
    ['air', def.aircraft.enabled === 1],
    ['sea', def.boat.enabled === 1],
    ['land', def.suspension.retracted === 0 && def.aircraft.enabled === 0],
  ];
  const elements = able.flatMap(([element, can]) => (can ? [element] : []));
  return { name, model: arcade, def: bytesOf('kw_vehicle_def', def), elements };
}

function shipPreset(name: string, index: number): Preset {
  const def = bytesOf('kw_ship_def', kw.ship_preset(index));
  return { name, model: ship, def, elements: ['space'] };
}

export const presets: Preset[] = [
  ...listNames(kw.vehicle_preset_name).map(arcadePreset),
  {
    name: 'rally',
    model: rally,
    def: bytesOf('kw_rally_def', kw.rally_defaults()),
    elements: ['land'],
  },
  ...listNames(kw.ship_preset_name).map(shipPreset),
  {
    name: 'jelly_car',
    model: jelly,
    def: bytesOf('kw_jelly_car_def', kw.jelly_car_defaults()),
    elements: ['jelly'],
  },
];

/** Some faults, such as a behaviour that no game has supplied, show only in a world. */
export function validated({ table, calls }: Model, def: Def): Def {
  table.validate(def);
  const world = kw.world_create(kw.world_defaults());
  try {
    calls?.create(world, def, kw.pose_at(0, 0, 0, 0));
  } finally {
    kw.world_destroy(world);
  }
  return def;
}

export function presetNamed(name: string): Preset {
  const preset = presets.find((each) => each.name === name);
  if (!preset) {
    const names = presets.map((each) => each.name).join(', ');
    throw new Refusal(`there is no preset "${name}"; it must be one of: ${names}`);
  }
  return preset;
}
