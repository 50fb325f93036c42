import { useTranslation } from "react-i18next";
import { argumentsOf } from "../approvals/Arguments";

/** A run's first message: its inputs by name, or else the text that it is. */
export function Inputs({ text }: { text: string }) {
  const { t } = useTranslation();
  const fields = argumentsOf({ arguments: text });
  if (fields && Object.keys(fields).length === 0) return <p className="text-muted">{t("workflows.noInputs")}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard
    <div tabIndex={0} className="wrap-anywhere max-h-60 overflow-y-auto whitespace-pre-wrap">
      {fields
        ? Object.entries(fields).map(([name, value]) => (
            <p key={name}>
              <span className="mr-2 text-muted">{name}</span>
              {written(value)}
            </p>
          ))
        : text}
    </div>
  );
}

const written = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
