import type { ReactNode } from 'react';
import { Agents } from './agents.tsx';
import { Limits } from './limits.tsx';
import { Names } from './names.tsx';
import { Notifications } from './notifications.tsx';
import { SignIns } from './sign-ins.tsx';
import { Watching } from './watching.tsx';

export function SettingsTab(): ReactNode {
  return (
    <div className="halves">
      <div>
        <Agents />
        <Limits />
        <Notifications />
      </div>
      <div>
        <Names />
        <SignIns />
        <Watching />
      </div>
    </div>
  );
}
