import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { visit } from './page';
import { meaningOf, sim } from './sim';

const vehicle = (preset: string, tuning: object) => JSON.stringify({ version: 1, preset, tuning });

const hull = { name: 'pod', type: 'hull', mass: 300, capsules: [{ to: [0, 0, 2], radius: 0.5 }] };

const goodFiles = {
  'dragster.json': readFileSync('../scenes/dragster.vehicle.json'),
  'scene.json': readFileSync('../scenes/jump.json'),
  'utf16.json': Buffer.from(`\ufeff${vehicle('truck', { mass: 1234.5 })}`, 'utf16le'),
  'kinds.json': vehicle('kart', {
    tires: { drift_angle_deg: 30 },
    suspension: { probe: 'axle', mounts: [null, [-0.7, 0.8]] },
    drift: { tiers: [null, { boost: 1.1 }] },
    righting: { enabled: false },
    user_data: '18446744073709551615',
  }),
  'rally.json': vehicle('rally', { engine: { torque: 0.8 }, gearbox: { gears: 3 } }),
  'ship.json': vehicle('starfighter', { repulsor: { height: 3 }, parts: [hull] }),
};

const badFiles: [string, RegExp][] = [
  ['{\n"tuning": {\n"mass": 99, "drive": {"top_speed": 0}}}', /line 3: drive.top_speed is 0, but/],
  ['{"tuning": {"drive": {"top_sped": 3}}}', /the nearest is "drive.top_speed"/],
  ['{"tuning": {"steering": {"pivot": 40}}}', /within half of steering.turn_radius/],
  ['{"tuning": {"mass": "<b>heavy</b>"}}', /tuning.mass is "<b>heavy<\/b>", but must be a number/],
  ['{"tuning": {"mass": 1, "mass": 2}}', /given twice/],
  ['{"preset": "cart"}', /no preset "cart"/],
  ['{"version": 2}', /version is 2/],
  ['{"tunning": {}}', /"tunning" is not a known key/],
  ['{"tuning": {', /not JSON/],
  ['', /not JSON/],
];

test('what is saved passes the road test of kartwheel-sim, with the values that were typed', () =>
  visit('stunts/buggy', async (play) => {
    await play.type('drive.top_speed', '41.5');
    assert.match(sim(['report'], await play.save()), /top speed +m\/s +41\.500 +41\.[45]/);

    await play.choose('jelly_car');
    await play.type('drive.top_speed', '3');
    const rows = sim(['--csv', '-'], await play.save())
      .trim()
      .split('\n');
    const speed = Number(rows.at(-1)?.split(',')[rows[0]?.split(',').indexOf('vx') ?? 0]);
    assert.equal(Math.round(speed), 3);
  }));

test('a file means the same here as to kartwheel-sim, and so does what is saved from it', () =>
  visit('stunts', async (play) => {
    const whole = { 'whole.json': meaningOf(vehicle('skimmer', { mass: 900 })) };
    for (const [name, file] of Object.entries({ ...goodFiles, ...whole })) {
      assert.equal(await play.drop({ [name]: file }), `Loaded ${name}`);
      assert.equal(meaningOf(await play.save()), meaningOf(file), name);
    }
  }));

test('a file that kartwheel-sim refuses is refused here by its line, and changes nothing', () =>
  visit('stunts/kart', async (play) => {
    await play.type('mass', '250');
    const before = await play.save();
    for (const [file, message] of badFiles) {
      assert.throws(() => meaningOf(file), { status: 2 });
      const said = await play.drop({ 'bad.json': file });
      assert.match(said, /^bad\.json: line \d+: /);
      assert.match(said, message);
    }
    assert.equal(await play.save(), before);
  }));

test('the Load button opens a file', () =>
  visit('stunts/kart', async (play) => {
    const chooser = play.page.waitForEvent('filechooser');
    await play.click('Load JSON');
    await (await chooser).setFiles('../scenes/dragster.vehicle.json');
    await play.page.waitForURL(/buggy$/);
    assert.equal(await play.number('drive.top_speed'), 60);
  }));
