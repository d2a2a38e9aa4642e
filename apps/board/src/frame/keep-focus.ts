/**
 * When the focused control leaves the page, as a button does once its work is done, the browser sends the keyboard
 * back to the top. This gives the focus to whatever held the control instead.
 */
export function keepFocus(): void {
  let path: EventTarget[] = [];
  addEventListener('focusin', (event) => {
    path = event.composedPath();
  });
  new MutationObserver(() => {
    const [control, ...holders] = path.filter((node) => node instanceof HTMLElement);
    if (!control || control.isConnected || document.activeElement !== document.body) return;
    const holder = holders.find(({ isConnected }) => isConnected);
    holder?.setAttribute('tabindex', '-1');
    holder?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
