import assert from 'node:assert/strict';

export function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}

export function assertAbove(actual: number, least: number, what = 'it'): void {
  assert.ok(actual > least, `${what} is ${actual}, which is not above ${least}`);
}

/** The speedometer shows whole km/h. */
export const dialStep = 1 / 3.6;
