import { t } from "i18next";
import { plainly } from "./plainly";

const desktop = "computer: ";

/** What Always covers, in words, where that is an application on the desktop or a site in the browser. */
export function applicationScope(scope: string): string | undefined {
  const [, deed, site] = /^browser_(go|act): (.+)$/.exec(scope) ?? [];
  if (site) return t(`page.scopes.${deed as "go" | "act"}`, { site: plainly(site) });
  return scope.startsWith(desktop)
    ? t("control.scope", { application: plainly(scope.slice(desktop.length)) })
    : undefined;
}
