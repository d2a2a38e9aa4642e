import type { Role } from '@shadowright/shared/api';
import { Eye, EyeOff, LogOut, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCaller } from '../api/queries.ts';
import { send } from '../api/request.ts';
import { token } from '../api/token.ts';
import { goTo } from '../location.ts';
import { masking, systemTheme, theme, useMasked } from '../preferences.ts';
import type { Route } from '../route.ts';
import { useStore } from '../store.ts';
import { Button } from '../ui/button.tsx';
import { Connection } from './connection.tsx';
import mark from './mark.svg';

const SECTIONS = [
  { label: 'Wallets', link: '#/', pages: ['wallets', 'wallet'] },
  { label: 'Scout', link: '#/scout', pages: ['scout'] },
  { label: 'Credits', link: '#/credits', pages: ['credits'] },
];

export function Header({ page }: { page: Route['page'] }): ReactNode {
  const role = useCaller().data?.role;
  const signedIn = useStore(token) !== null;
  return (
    <div className="top">
      <div className="column">
        <a className="brand" href="#/">
          <img src={mark} alt="" width={28} height={28} />
          <span>Shadowright</span>
        </a>
        {role === 'operator' && (
          <nav aria-label="Sections">
            {SECTIONS.map(({ label, link, pages }) => (
              <a key={link} href={link} aria-current={pages.includes(page) ? 'page' : undefined}>
                {label}
              </a>
            ))}
          </nav>
        )}
        {role && <Connection />}
        <div className="tools">
          <MaskSwitch />
          <ThemeSwitch />
          {signedIn && (
            <Button variant="quiet" icon={LogOut} onClick={() => signOut(role)}>
              <span>Sign out</span>
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}

/** The page lets go of the token even if the API cannot be told to revoke it. */
function signOut(role: Role | undefined): void {
  if (role === 'owner') send('/sign-in', { method: 'DELETE', token: token.get() }).catch(() => undefined);
  token.set(null);
  goTo('#/');
}

function MaskSwitch(): ReactNode {
  const masked = useMasked();
  return (
    <button
      type="button"
      role="switch"
      aria-checked={masked}
      className="button quiet"
      onClick={() => masking.set(masked ? null : 'on')}
    >
      {masked ? <EyeOff /> : <Eye />}
      <span>Mask addresses</span>
    </button>
  );
}

function ThemeSwitch(): ReactNode {
  const system = useStore(systemTheme);
  const other = (useStore(theme) ?? system) === 'dark' ? 'light' : 'dark';
  const label = `Switch to the ${other} theme`;
  return (
    <button
      type="button"
      className="button quiet"
      aria-label={label}
      title={label}
      onClick={() => theme.set(other === system ? null : other)}
    >
      {other === 'dark' ? <Moon /> : <Sun />}
    </button>
  );
}
