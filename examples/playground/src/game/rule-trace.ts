// Asks the library why each rule won or lost at a collision.
import { Vector3 } from 'three';
import { kw, KW, listen, read, stopListening, zeroed } from '../kartwheel';
import type { kw_rule_trial } from '../kartwheel';
import type { Collision, Trial } from './game';
import type { Level } from './level';

const outcomes: Record<number, Trial['outcome']> = {
  [KW.TRIAL_WON]: 'won',
  [KW.TRIAL_BEATEN]: 'beaten',
  [KW.TRIAL_FAILED]: 'failed',
  [KW.TRIAL_HELD]: 'held',
};
const ranking: Trial['outcome'][] = ['won', 'held', 'beaten', 'failed'];

function describe(level: Level, { tried, source, outcome, reason }: kw_rule_trial): Trial {
  const rule = tried.rule === 0 ? undefined : read('kw_rule', tried.rule);
  return {
    rule: rule?.name ?? '',
    priority: rule?.priority ?? 0,
    source: level.nameOf(source.body),
    outcome: outcomes[outcome] ?? 'failed',
    reason,
  };
}

/** `play` runs the collision's tick. The winner comes first. */
export function traceRules(level: Level, collision: Collision, play: () => void): Trial[] {
  const contacts = new Map<number, { distance: number; trials: Trial[] }>();
  const context = listen((at) => {
    const trial = read('kw_rule_trial', at);
    if ([trial.source, trial.target].every(({ body }) => collision.bodies.includes(body.index))) {
      const distance = new Vector3().copy(trial.position).distanceTo(collision.position);
      const contact = contacts.get(trial.contact) ?? { distance, trials: [] };
      contact.trials.push(describe(level, trial));
      contacts.set(trial.contact, contact);
    }
  });
  const hooks = { on_trial: kw.play_on_record(), trial_context: context };
  kw.world_set_rule_hooks(level.world, { ...zeroed('kw_rule_hooks'), ...hooks });
  try {
    play();
  } finally {
    kw.world_set_rule_hooks(level.world, null);
    stopListening(context);
  }
  // A pair may touch in several places. The event is about one of those that its rule won.
  const [nearest] = [...contacts.values()]
    .filter(({ trials }) =>
      trials.every((each) => each.outcome !== 'won' || each.rule === collision.rule),
    )
    .sort((a, b) => a.distance - b.distance);
  const rank = (trial: Trial) => ranking.indexOf(trial.outcome);
  return (nearest?.trials ?? []).sort((a, b) => rank(a) - rank(b) || b.priority - a.priority);
}
