import { Field } from "../ui/fields";

interface Props {
  label: string;
  hint?: string;
  placeholder?: string;
  value: string;
  autoFocus?: boolean;
  /** A phone's keypad for decimals has no minus. */
  signed?: boolean;
  onChange(value: string): void;
}

/** A number as it is typed, which the runtime reads. */
export function Amount({ label, hint, signed, onChange, ...input }: Props) {
  return (
    <Field label={label} hint={hint}>
      <input
        className="field tabular-nums"
        inputMode={signed ? "text" : "decimal"}
        autoComplete="off"
        onChange={(event) => onChange(event.target.value)}
        {...input}
      />
    </Field>
  );
}
