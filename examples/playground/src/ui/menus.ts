// The choice of scene and vehicle, and the panel's tabs.
import type { Scene } from '../scenes/scene';
import { presets } from '../tuning/presets';
import type { Preset } from '../tuning/presets';
import { byId, element, make } from './dom';

export function showMenus(
  scenes: Scene[],
  scene: Scene,
  preset: Preset,
  onScene: (scene: Scene) => void,
): void {
  const buttons = scenes.map((each) =>
    make(
      'button',
      { ariaPressed: String(each === scene), onclick: () => onScene(each) },
      each.title,
    ),
  );
  element('scenes').replaceChildren(...buttons);

  const group = (label: string, suits: boolean) => {
    const members = presets.filter(({ elements }) => elements.includes(scene.element) === suits);
    return make('optgroup', { label }, ...members.map(({ name }) => new Option(name)));
  };
  const select = byId('preset', HTMLSelectElement);
  select.replaceChildren(group('Here', true), group('In another scene', false));
  select.value = preset.name;
}

export function openTab(id: string): void {
  for (const tab of element('tabs').children) {
    const section = element(tab.getAttribute('aria-controls') ?? '');
    section.hidden = section.id !== id;
    tab.ariaPressed = String(!section.hidden);
  }
}

export function wirePanel(): void {
  for (const tab of element('tabs').children) {
    tab.addEventListener('click', () => openTab(tab.getAttribute('aria-controls') ?? ''));
  }
  const [fold, panel] = [element('fold'), element('panel')];
  fold.onclick = () => {
    panel.hidden = !panel.hidden;
    fold.ariaPressed = String(!panel.hidden);
  };
  // Once a value is in, the keys go back to driving.
  addEventListener('change', ({ target }) => {
    if (
      target instanceof HTMLSelectElement ||
      (target instanceof HTMLInputElement && target.type === 'text')
    ) {
      target.blur();
    }
  });
}
