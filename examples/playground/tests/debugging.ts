import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './checks';
import { visit } from './page';
import type { Playground } from './page';

async function present(play: Playground) {
  return {
    tick: await play.tick(),
    hash: await play.text('#hash'),
    status: await play.text('#status'),
  };
}

test('it pauses, steps a tick either way, and slows down', () =>
  visit('stunts', async (play) => {
    await play.run(1);
    await play.click('Pause');
    const paused = await play.tick();
    await play.run(1);
    assert.equal(await play.tick(), paused);
    await play.click('Step');
    assert.equal(await play.tick(), paused + 1);
    await play.hold(['Comma'], 0);
    assert.equal(await play.tick(), paused);
    await play.page.locator('#rate').selectOption('0.25');
    await play.hold(['KeyP'], 2);
    assertNear(await play.tick(), paused + 30, 1);
  }));

for (const scene of ['race', 'arena', 'sea', 'planet', 'jelly']) {
  test(`scrubbing in ${scene} finds the very worlds that were played, across a retune`, () =>
    visit(scene, async (play) => {
      const seen = [];
      for (const keys of [['KeyW'], ['KeyW', 'KeyD', 'KeyH'], ['KeyR', 'KeyW'], ['KeyA']]) {
        await play.click('Tune');
        await play.type('drive.top_speed', `${10 + seen.length}`);
        await play.click('Debug');
        await play.hold(keys, 0.87);
        seen.push(await present(play));
      }
      assert.equal(new Set(seen.map(({ hash }) => hash)).size, seen.length);
      for (const moment of [...seen].reverse().concat(seen)) {
        await play.scrub(moment.tick);
        assert.deepEqual(await present(play), moment);
      }
    }));
}

test('it keeps 30 s, and playing on from the past keeps the latest tuning', () =>
  visit('stunts/kart', async (play) => {
    await play.run(33);
    await play.type('drive.top_speed', '5');
    await play.run(1);
    const first = Number(await play.page.locator('#scrub').getAttribute('min'));
    assertNear((await play.tick()) - first, 30.3 * 60, 0.3 * 60);
    await play.scrub(first);
    await play.click('Play');
    await play.hold(['KeyW'], 4);
    assertNear(Number(await play.page.locator('#scrub').getAttribute('max')), first + 4 * 60, 1);
    assertNear(await play.speed(), 5, 0.3);
  }));

test('clicking a collision, or its marker, tells which rule won and why the others lost', () =>
  visit('arena/buggy', async (play) => {
    await play.click('Debug');
    await play.hold(['KeyW'], 6);
    const listed = play.page.locator('#collisions button', { hasText: /ram|t-bone|smash/ }).last();
    const [, time, rule] = /^(\S+) s.* (\S+)$/.exec((await listed.textContent()) ?? '') ?? [];
    await listed.click();
    await play.run(0);
    assertNear(await play.tick(), 60 * Number(time), 3);
    assert.match(await play.text('#trials li:first-child'), new RegExp(`^${rule} won`));
    assert.match(await play.text('#trials'), /glance did not match[^:]*: when\.\w+/);

    // The camera has turned to it, so its marker is in the middle.
    await play.page.evaluate(() => document.getElementById('trials')?.replaceChildren());
    await play.page.locator('#view').click();
    assert.match(await play.text('#trials li:first-child'), / won/);
  }));

const overlays: [place: string, keys: string[], seconds: number, labels: string[]][] = [
  ['stunts/buggy', ['KeyW'], 1, ['Casts', 'Forces', 'Wheels']],
  ['planet/skimmer', ['KeyH'], 1, ['recovery paths']],
  ['jelly', [], 1, ['Contacts']],
];

for (const [place, keys, seconds, labels] of overlays) {
  test(`overlays add their lines to the picture: ${labels.join(', ')}`, () =>
    visit(
      place,
      async (play) => {
        await play.click('Debug');
        await play.hold(keys, seconds);
        await play.click('Pause');
        const plain = await play.picture();
        assert.ok(plain.equals(await play.picture()));
        for (const label of labels) {
          await play.page.getByLabel(label).check();
          assert.ok(!plain.equals(await play.picture()), label);
          await play.page.getByLabel(label).uncheck();
        }
      },
      { width: 640, height: 360 },
    ));
}
