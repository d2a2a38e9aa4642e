/** Order matters: each one's user agent also names those after it. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Mac: /Mac/,
  Windows: /Windows/,
  Linux: /Linux/,
};

/** Such as "Safari on iPhone": enough for owners to tell their own devices from a stranger's. */
export function deviceName(userAgent: string): string {
  const [browser = 'A browser', system] = [BROWSERS, SYSTEMS].map(
    (signs) => Object.entries(signs).find(([, sign]) => sign.test(userAgent))?.[0],
  );
  return system ? `${browser} on ${system}` : browser;
}
