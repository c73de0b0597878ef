// What each key and each part of a gamepad does, in each kind of scene.
import { KW } from '../kartwheel';
import { Order } from './game';

type Axis = 'throttle' | 'steer' | 'pitch' | 'roll' | 'brake' | 'handbrake';

/** A key's `code`, or a part of the standard gamepad. */
export type Source = string;

export interface Binding {
  label: string;
  /** What adds to an axis, or holds `buttons` down, or gives an order. */
  plus: Source[];
  minus?: Source[];
  axis?: Axis;
  buttons?: number;
  order?: number;
}

/** The bits of `Controls.buttons` for a jelly car, whose input has none of its own. */
export const JellyButton = { grow: 1, shrink: 2, balloon: 4 };

const axis = (label: string, name: Axis, plus: Source[], minus: Source[] = []): Binding => ({
  label,
  axis: name,
  plus,
  minus,
});
const button = (label: string, buttons: number, ...plus: Source[]): Binding => ({
  label,
  buttons,
  plus,
});
const order = (label: string, order: number, ...plus: Source[]): Binding => ({
  label,
  order,
  plus,
});

const throttle = axis('Drive, reverse', 'throttle', ['KeyW', 'PadRT'], ['KeyS', 'PadLT']);
const steer = axis('Steer', 'steer', ['KeyD', 'PadLS→'], ['KeyA', 'PadLS←']);
const brake = axis('Brake', 'brake', ['KeyX', 'PadB']);
const pitch = (label: string) =>
  axis(label, 'pitch', ['ArrowDown', 'PadLS↓'], ['ArrowUp', 'PadLS↑']);
const roll = axis('Roll', 'roll', ['ArrowRight', 'PadRS→'], ['ArrowLeft', 'PadRS←']);
const reset = order('Reset', Order.reset, 'KeyR', 'PadY');

function orArrows(binding: Binding, plus: Source, minus: Source): Binding {
  return { ...binding, plus: [...binding.plus, plus], minus: [...(binding.minus ?? []), minus] };
}

const onWheels = [
  orArrows(throttle, 'ArrowUp', 'ArrowDown'),
  orArrows(steer, 'ArrowRight', 'ArrowLeft'),
  brake,
  axis('Handbrake', 'handbrake', ['ShiftLeft', 'PadX']),
  order('Boost', Order.boost, 'KeyB', 'PadLS'),
];
const drift = button('Hop, drift', KW.BUTTON_DRIFT, 'Space', 'PadA');

export const schemes = {
  road: [...onWheels, drift, reset],
  stunts: [
    ...onWheels,
    drift,
    button('Back flip', KW.BUTTON_BACK_FLIP, 'KeyF', 'Pad↓'),
    button('Front flip', KW.BUTTON_FRONT_FLIP, 'KeyG', 'Pad↑'),
    button('Roll left', KW.BUTTON_ROLL_LEFT, 'KeyQ', 'Pad←'),
    button('Roll right', KW.BUTTON_ROLL_RIGHT, 'KeyE', 'Pad→'),
    reset,
  ],
  rally: [
    ...onWheels,
    button('Gear up, if manual', KW.BUTTON_GEAR_UP, 'KeyE', 'PadRB'),
    button('Gear down', KW.BUTTON_GEAR_DOWN, 'KeyQ', 'PadLB'),
    reset,
  ],
  sea: [throttle, orArrows(steer, 'ArrowRight', 'ArrowLeft'), pitch('Rise, dive'), brake, reset],
  air: [{ ...throttle, label: 'Throttle' }, steer, pitch('Climb, dive'), roll, brake, reset],
  ship: [
    { ...throttle, label: 'Thrust' },
    steer,
    pitch('Climb, dive'),
    roll,
    button('Fly', KW.SHIP_BUTTON_FLY, 'KeyF', 'Pad↑'),
    button('Skim', KW.SHIP_BUTTON_SKIM, 'KeyG', 'Pad↓'),
    button('Dash left', KW.SHIP_BUTTON_DASH_LEFT, 'KeyQ', 'PadLB'),
    button('Dash right', KW.SHIP_BUTTON_DASH_RIGHT, 'KeyE', 'PadRB'),
    button('Dash up', KW.SHIP_BUTTON_DASH_UP, 'Space', 'PadA'),
    button('Drift', KW.BUTTON_DRIFT, 'ShiftLeft', 'PadB'),
    order('Take a hit', Order.hit, 'KeyH', 'PadX'),
    reset,
  ],
  jelly: [
    axis('Drive', 'throttle', ['KeyD', 'PadRT', 'ArrowRight'], ['KeyA', 'PadLT', 'ArrowLeft']),
    axis('Lean', 'pitch', ['KeyW', 'PadLS←', 'ArrowUp'], ['KeyS', 'PadLS→', 'ArrowDown']),
    brake,
    button('Grow', JellyButton.grow, 'KeyE', 'PadRB'),
    button('Shrink', JellyButton.shrink, 'KeyQ', 'PadLB'),
    button('Balloon', JellyButton.balloon, 'Space', 'PadA'),
    reset,
  ],
} satisfies Record<string, Binding[]>;
