import { t } from "i18next";
import { plainly } from "./plainly";

const desktop = "computer: ";

/** What Always covers, in words, where that is an application on the desktop. */
export function applicationScope(scope: string): string | undefined {
  return scope.startsWith(desktop)
    ? t("control.scope", { application: plainly(scope.slice(desktop.length)) })
    : undefined;
}
