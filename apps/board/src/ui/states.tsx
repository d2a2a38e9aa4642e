import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeFailure } from '../api/act.ts';
import type { Live } from '../api/queries.ts';
import { NoAnswerError } from '../api/request.ts';
import { Text } from './text.tsx';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <p className="loading" role="status">
      Loading {what}…
    </p>
  );
}

export function Warning({ children }: { children: string }): ReactNode {
  return (
    <p className="problem" role="alert">
      <CircleAlert />
      <Text>{children}</Text>
    </p>
  );
}

/** Why something that the user asked for did not happen. */
export function Problem({ error }: { error: Error | null }): ReactNode {
  return error && <Warning>{describeFailure(error)}</Warning>;
}

interface LoadedProps<Answer> {
  live: Live<Answer>;
  what: string;
  children(answer: Answer): ReactNode;
}

/** Shows an answer once there is one. If a refresh is refused, it says so above the last one. */
export function Loaded<Answer>({ live: { data, error }, what, children }: LoadedProps<Answer>): ReactNode {
  if (data !== undefined) {
    return (
      <>
        {/* That nothing answers at all is said once, at the top of the page. */}
        {error && !(error instanceof NoAnswerError) && (
          <Warning>{`This may be out of date. ${error.message}`}</Warning>
        )}
        {children(data)}
      </>
    );
  }
  if (!error) return <Loading what={what} />;
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title={`Could not load ${what}`}>
        <Text>{error.message}</Text> This page keeps trying.
      </Empty>
    </div>
  );
}
