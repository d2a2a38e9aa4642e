import { type ComponentProps, type ReactNode, useId } from 'react';

/** For a field whose text a phone must not correct. */
export const VERBATIM = { autoCapitalize: 'none', autoComplete: 'off', spellCheck: false } as const;

export function Form(props: { className?: string; onSubmit(): void; children: ReactNode }): ReactNode {
  return (
    <form
      className={props.className ?? 'form'}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

interface FieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  /** Shown after the value, such as a coin's symbol. */
  unit?: ReactNode;
  hint?: ReactNode;
  /** What is wrong with the value. It takes the hint's place. */
  fault?: string;
  onChange(value: string): void;
}

export function Field({ label, unit, hint, fault, onChange, children, ...input }: FieldProps): ReactNode {
  const id = useId();
  const note = fault ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div>
        <input
          id={id}
          aria-invalid={fault !== undefined}
          aria-describedby={`${id}-unit ${id}-note`}
          onChange={({ target }) => onChange(target.value)}
          {...input}
        />
        {unit && <span id={`${id}-unit`}>{unit}</span>}
        {children}
      </div>
      {note && (
        <p id={`${id}-note`} className={fault ? 'small fault' : 'small'}>
          {note}
        </p>
      )}
    </div>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: readonly (readonly [value: string, text: string])[];
  onChange(value: string): void;
}

export function Select({ label, value, options, onChange }: SelectProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface ChoiceProps {
  type: 'radio' | 'checkbox';
  name?: string;
  label: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
  /** What choosing it means. */
  children?: ReactNode;
}

export function Choice({ label, onChange, children, ...input }: ChoiceProps): ReactNode {
  return (
    <label className="choice">
      <input {...input} onChange={({ target }) => onChange(target.checked)} />
      <span>{label}</span>
      {children && <span className="small">{children}</span>}
    </label>
  );
}
