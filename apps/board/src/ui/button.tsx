import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface ButtonProps {
  children: ReactNode;
  icon?: LucideIcon;
  look?: 'primary' | 'quiet';
  /** Unlike `disabled`, this keeps the keyboard's focus on the button. */
  unavailable?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): void;
}

export function Button({ children, icon: Icon, look, unavailable, onClick }: ButtonProps): ReactNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      className={`button ${look ?? ''}`}
      aria-disabled={unavailable}
      onClick={(event) => (unavailable ? event.preventDefault() : onClick?.())}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
