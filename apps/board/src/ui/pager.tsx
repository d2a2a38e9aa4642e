import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';

interface Step {
  label: string;
  /** Absent at either end. */
  go: (() => void) | undefined;
}

export function Pager({ summary, back, on }: { summary: string; back: Step; on: Step }): ReactNode {
  return (
    <nav className="pager" aria-label="Pages">
      <span>{summary}</span>
      {(back.go || on.go) && (
        <div>
          <Button icon={ChevronLeft} unavailable={!back.go} onClick={() => back.go?.()}>
            {back.label}
          </Button>
          <Button unavailable={!on.go} onClick={() => on.go?.()}>
            {on.label}
            <ChevronRight />
          </Button>
        </div>
      )}
    </nav>
  );
}
