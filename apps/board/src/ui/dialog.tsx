import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';

/** Open for as long as it is rendered. On a phone it is a sheet at the bottom of the screen. */
export function Dialog(props: { title: string; onClose(): void; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} className="panel" aria-labelledby={heading} onClose={props.onClose}>
      <header>
        <h2 id={heading}>{props.title}</h2>
        <button type="button" className="button quiet" aria-label="Close" onClick={props.onClose}>
          <X />
        </button>
      </header>
      <div className="body">{props.children}</div>
    </dialog>
  );
}
