import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAbove, assertNear, dialStep } from './checks';
import { visit } from './page';
import type { Playground } from './page';

async function keysOf(play: Playground, path: string): Promise<number[][]> {
  const text = await play.box(path).inputValue();
  return text.split(', ').map((key) => key.split(' ').map(Number));
}

test('a new top speed takes hold while driving, and outlasts a reload', () =>
  visit('stunts/kart', async (play) => {
    assert.match(
      (await play.row('drive.top_speed').textContent()) ?? '',
      /\(m\/s\).*full throttle/,
    );
    await play.hold(['KeyW'], 0.4);
    await play.type('drive.top_speed', '9');
    await play.hold(['KeyW'], 3.6);
    assertNear(await play.speed(), 9, dialStep);
    await play.page.reload();
    await play.ready();
    assert.equal(await play.number('drive.top_speed'), 9);
  }));

test('a dragged key bends the curve, and the kart and its marker follow it', () =>
  visit('stunts/kart', async (play) => {
    const { mouse } = play.page;
    const row = play.row('drive.curve');
    const [, [, before = 0] = []] = await keysOf(play, 'drive.curve');
    await row.locator('.key').nth(1).hover();
    const { x = 0, y = 0 } = (await row.locator('.key').nth(1).boundingBox()) ?? {};
    await mouse.down();
    await mouse.move(x + 30, y + 35, { steps: 3 });
    await mouse.up();
    const keys = await keysOf(play, 'drive.curve');
    const [, [time = 0, share = 0] = []] = keys;
    assert.ok(share < before - 0.2, `the key is at ${share}`);

    await play.hold(['KeyW'], time * (await play.number('drive.time_to_top_speed')));
    const top = await play.number('drive.top_speed');
    assertNear(await play.speed(), share * top, 0.02 * top);
    const [, nowTime, nowShare] =
      /now (.*), (.*)/.exec((await row.locator('.place').textContent()) ?? '') ?? [];
    assertNear(Number(nowTime), time, 0.02);
    assertNear(Number(nowShare), share, 0.02);

    await row.locator('.u-over').dblclick({ position: { x: 170, y: 15 } });
    assert.equal((await keysOf(play, 'drive.curve')).length, keys.length + 1);
    await row.locator('.key').nth(3).dblclick();
    assert.deepEqual(await keysOf(play, 'drive.curve'), keys);
  }));

test("a refused value shows the library's message, and no edit is lost", () =>
  visit('stunts/kart', async (play) => {
    const refusalOf = (path: string) => play.row(path).locator('.refusal').textContent();
    await play.type('mass', '250');
    await play.type('drive.top_speed', '-5');
    assert.match(
      (await refusalOf('drive.top_speed')) ?? '',
      /top_speed is -5, but must be above 0/,
    );

    // Each of these is wrong without the other.
    await play.click('steering');
    await play.type('steering.pivot', '8');
    assert.match((await refusalOf('steering.pivot')) ?? '', /within half of steering.turn_radius/);
    await play.type('steering.turn_radius', '20');
    assert.equal(await refusalOf('steering.pivot'), '');

    assert.equal(await play.number('drive.top_speed'), -5);
    assert.deepEqual(JSON.parse(await play.save()), {
      version: 1,
      preset: 'kart',
      tuning: { mass: 250, steering: { turn_radius: [[0, 20]], pivot: 8 } },
    });
    assert.match(await play.text('#notice'), /without the refused values of drive.top_speed/);
  }));

test('a ship that no world would take is refused, and flies on', () =>
  visit('planet/skimmer', async (play) => {
    const tuning = { behaviors: [{ type: 'custom', name: 'warp' }] };
    const file = JSON.stringify({ preset: 'skimmer', tuning });
    assert.match(await play.drop({ 'warp.json': file }), /^warp\.json: .*"warp"/);
    await play.hold(['KeyW'], 1);
    assertAbove(await play.speed(), 10);
  }));
