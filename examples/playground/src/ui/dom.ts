// Small helpers for the page. Text always goes in as text, never as markup.

export function byId<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no #${id}.`);
  }
  return found;
}

export const element = (id: string) => byId(id, HTMLElement);

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function setText(target: Element, text: string): void {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/** Whether a key is meant for a box that takes text, or is a shortcut of the browser's. */
export function isTyping(event: KeyboardEvent): boolean {
  const inBox = event.target instanceof HTMLInputElement && event.target.type === 'text';
  return inBox || event.ctrlKey || event.metaKey || event.altKey;
}

let fading = 0;

/** A fault stays until it is clicked or replaced. */
export function notify(message: string, kind: 'news' | 'fault' = 'news'): void {
  const notice = element('notice');
  const hide = () => (notice.hidden = true);
  Object.assign(notice, { textContent: message, className: kind, hidden: !message, onclick: hide });
  clearTimeout(fading);
  fading = kind === 'news' ? window.setTimeout(hide, 4000) : 0;
}

export function report(error: unknown, about = ''): void {
  notify(about + (error instanceof Error ? error.message : String(error)), 'fault');
}
