import { nativeWindow } from "../api/api";
import type { Me } from "../api/api.gen";
import type { SettingsTab } from "../app/navigation";
import { isAdmin } from "../people/me";

const forAdmins: SettingsTab[] = ["tools", "servers", "skills", "backups", "serving", "people"];

/** Whether a page of the settings is for this person. A lone desktop user sees nothing of accounts until they serve. */
export function offersTab(tab: SettingsTab, me: Me | undefined): boolean {
  if (forAdmins.includes(tab) && !isAdmin(me)) return false;
  if (tab === "credits") return Boolean(me?.team);
  return (tab !== "account" && tab !== "people") || !nativeWindow || Boolean(me?.team || me?.served);
}
