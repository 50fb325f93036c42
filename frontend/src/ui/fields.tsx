import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <div className="min-w-0 flex-1">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the child is the control */}
      <label className="block">
        <span className="mb-1 block font-medium text-xs">{label}</span>
        {children}
      </label>
      {hint && <p className="mt-1 text-muted text-xs">{hint}</p>}
    </div>
  );
}

interface TextProps {
  label: string;
  hint?: string;
  placeholder?: string;
  value: string;
  /** Makes it a box of that many lines. */
  rows?: number;
  secret?: boolean;
  onChange(value: string): void;
}

export function TextField({ label, hint, rows, secret, onChange, ...common }: TextProps) {
  const changed = (event: { target: { value: string } }) => onChange(event.target.value);
  return (
    <Field label={label} hint={hint}>
      {rows ? (
        <textarea rows={rows} className="field block h-auto! py-1.5" onChange={changed} {...common} />
      ) : (
        <input
          type={secret ? "password" : "text"}
          autoComplete="off"
          spellCheck={false}
          className="field"
          onChange={changed}
          {...common}
        />
      )}
    </Field>
  );
}

interface TickProps {
  checked: boolean;
  label: ReactNode;
  hint?: ReactNode;
  /** Makes it one of the radio buttons of that name. */
  radio?: string;
  onChange(checked: boolean): void;
}

export function Tick({ checked, label, hint, radio, onChange }: TickProps) {
  return (
    <label className="flex min-w-0 flex-1 gap-2.5 py-1.5">
      <input
        type={radio ? "radio" : "checkbox"}
        name={radio}
        checked={checked}
        className="tick mt-0.5"
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className="wrap-anywhere min-w-0">
        {label}
        {hint && <span className="line-clamp-2 text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

export function Section({ title, lead, children }: { title: string; lead?: string; children?: ReactNode }) {
  return (
    <section className="flex flex-col gap-2.5 py-3">
      <div>
        <h3 className="font-semibold">{title}</h3>
        {lead && <p className="text-muted text-xs">{lead}</p>}
      </div>
      {children}
    </section>
  );
}

/** Asks in place before something is removed. ask opens the question. */
export function useConfirm(warning: string, act: () => void, yes?: string): { ask(): void; question: ReactNode } {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const question = asking && (
    <div role="alert" className="flex flex-wrap items-center gap-2 rounded-lg bg-panel px-3 py-2">
      <p className="wrap-anywhere min-w-40 flex-1">{warning}</p>
      <Button autoFocus onClick={() => setAsking(false)}>
        {t("cancel")}
      </Button>
      <Button
        look="danger"
        onClick={() => {
          setAsking(false);
          act();
        }}
      >
        {yes ?? t("confirmRemove")}
      </Button>
    </div>
  );
  return { ask: () => setAsking(true), question };
}

/** A list with a member put in or taken out. */
export function toggled(list: string[], member: string, included: boolean): string[] {
  return included ? [...list, member] : list.filter((other) => other !== member);
}
