import { useTranslation } from "react-i18next";
import { Dialog } from "../ui/Dialog";
import { Keys } from "../ui/Keys";
import { usePreferences } from "./preferences";
import { shortcuts } from "./shortcuts";

export function ShortcutSheet() {
  const { t } = useTranslation();
  const enterSends = usePreferences((preferences) => preferences.sendKey === "enter");
  const all = {
    send: { keys: enterSends ? "Enter" : "Shift+Enter" },
    newLine: { keys: enterSends ? "Shift+Enter" : "Enter" },
    recall: { keys: "↑+↓" },
    cancelEdit: { keys: "Esc" },
    ...shortcuts,
  };
  return (
    <Dialog title={t("shortcuts.title")} className="max-w-2xl">
      <dl tabIndex={0} className="gap-x-10 overflow-y-auto px-5 pb-5 outline-none sm:columns-2">
        {(Object.keys(all) as (keyof typeof all)[]).map((name) => (
          <div key={name} className="flex break-inside-avoid items-center justify-between gap-4 py-1.5">
            <dt>{t(`shortcuts.${name}`)}</dt>
            <dd>
              <Keys keys={all[name].keys} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
