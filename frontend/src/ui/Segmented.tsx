import { useId } from "react";

interface Props<Value extends string> {
  label: string;
  value: Value;
  options: { value: Value; label: string; tip?: string }[];
  onChange(value: Value): void;
}

/** A choice of a few, as real radio buttons. */
export function Segmented<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="inline-flex max-w-full shrink-0 flex-wrap rounded-md bg-hover p-0.5"
    >
      {options.map((option) => (
        <label
          key={option.value}
          data-tip={option.tip}
          className="relative whitespace-nowrap rounded px-2 py-0.5 text-muted outline-accent hover:text-ink has-checked:bg-chosen has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full appearance-none opacity-0"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
