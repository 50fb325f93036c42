import { Select } from "../ui/Select";

interface Props<T> {
  label: string;
  choices: { label: string; value: T }[];
  onAdd(value: T): void;
}

/** Adds what is picked at once, and is then ready for the next. */
export function Adder<T>({ label, choices, onAdd }: Props<T>) {
  if (choices.length === 0) return null;
  return (
    <div className="max-w-72">
      <Select
        aria-label={label}
        value=""
        onChange={({ target }) => {
          const choice = choices[target.selectedIndex - 1];
          if (choice) onAdd(choice.value);
        }}
      >
        <option value="">{label}</option>
        {choices.map((choice) => (
          <option key={JSON.stringify(choice.value)}>{choice.label}</option>
        ))}
      </Select>
    </div>
  );
}
