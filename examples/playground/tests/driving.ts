import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAbove, assertNear, dialStep } from './checks';
import { visit } from './page';

test('the keys drive a kart to its top speed in its time, and brake it', () =>
  visit('jelly', async (play) => {
    await play.drop({ 'floor.obj': 'v -900 0 -900\nv 0 0 900\nv 900 0 -900\nf 1 2 3' });
    await play.choose('kart');
    const [top, time] = [
      await play.number('drive.top_speed'),
      await play.number('drive.time_to_top_speed'),
    ];
    await play.hold(['KeyW'], time / 2);
    assertAbove(top - 2, await play.speed());
    await play.hold(['ArrowUp'], time / 2 + 0.1);
    assertNear(await play.speed(), top, dialStep);
    await play.hold(['KeyX'], await play.number('drive.time_to_stop'));
    assertNear(await play.speed(), 0, 2 * dialStep);
  }));

test("a gamepad's trigger drives at its share of top speed", () =>
  visit('stunts/kart', async (play) => {
    const [deadZone, share] = [0.12, 0.3];
    const buttons = Array.from({ length: 16 }, (_, i) => ({
      value: i === 7 ? deadZone + share * (1 - deadZone) : 0,
    }));
    await play.page.evaluate(
      `navigator.getGamepads = () => [null, ${JSON.stringify({ buttons, axes: [] })}]`,
    );
    await play.run(3);
    assertNear(await play.speed(), share * (await play.number('drive.top_speed')), dialStep);
    assert.match(await play.text('#controls'), /RT/);
  }));

test('every preset drives, in a scene that suits it', () =>
  visit('stunts', async (play) => {
    const names = await play.page.locator('#preset option').allTextContents();
    assertAbove(names.length, 12, 'the number of presets');
    for (const name of names) {
      await play.choose(name);
      await play.hold([name === 'jelly_car' ? 'KeyD' : 'KeyW'], 1.6);
      assert.match(play.page.url(), new RegExp(`/${name}$`));
      assertAbove(await play.speed(), 2, `the speed of ${name}`);
    }
  }));

test('every scene draws a picture, and can be driven', () =>
  visit(
    'race',
    async (play) => {
      await play.click('Panel');
      const titles = await play.page.locator('#scenes button').allTextContents();
      assert.equal(titles.length, 8);
      for (const title of titles) {
        await play.click(title);
        await play.hold([title === 'Jelly' ? 'KeyD' : 'KeyW'], 1.2);
        assertAbove(await play.speed(), 1, `the speed in ${title}`);
        // An empty sky packs into a few kilobytes.
        assertAbove((await play.picture()).length, 20000, `the picture of ${title}`);
      }
    },
    { width: 360, height: 380 },
  ));

test('the player starts a race last, and gains places with a boost', () =>
  visit('race/kart', async (play) => {
    await play.hold(['KeyW'], 0.2);
    assert.match(await play.text('#status'), /Place8 \/ 8/);
    await play.click('Restart');
    await play.hold(['KeyW', 'KeyB'], 2);
    assert.match(await play.text('#status'), /Place[1-7] \/ 8/);
  }));

test('straight ahead in the stunt park is round the loop and off a jump', () =>
  visit('stunts/buggy', async (play) => {
    await play.hold(['KeyW'], 12);
    assertAbove(Number(/Best([\d.]+) s/.exec(await play.text('#status'))?.[1]), 1.5, 'the jump');
  }));
