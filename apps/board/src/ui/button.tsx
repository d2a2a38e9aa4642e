import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Act } from '../api/act.ts';

interface ButtonProps {
  children: ReactNode;
  icon?: LucideIcon;
  variant?: 'primary' | 'quiet' | 'danger' | 'link';
  /** Unlike `disabled`, this keeps the keyboard's focus on the button. */
  unavailable?: boolean;
  /** What a press starts. */
  act?: Pick<Act, 'busy' | 'pending'>;
  /** Without it, the button submits its form. */
  onClick?(): void;
}

export function Button({ children, icon, variant, unavailable, act, onClick }: ButtonProps): ReactNode {
  // Submitting a form is never an accidental double tap, so it does not wait for the last act to settle.
  const ignored = unavailable || (onClick ? act?.busy : act?.pending);
  const Icon = act?.pending ? LoaderCircle : icon;
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      className={`button ${variant ?? ''} ${unavailable || act?.pending ? 'unavailable' : ''}`}
      aria-disabled={ignored}
      onClick={(event) => (ignored || (act && event.detail > 1) ? event.preventDefault() : onClick?.())}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
