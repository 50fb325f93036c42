import type { FaultCode } from "../api/api.gen";
import { openDialog, type SettingsTab } from "../app/navigation";
import { isAdmin } from "../people/me";

const pages: Partial<Record<FaultCode, SettingsTab>> = {
  no_model: "providers",
  bad_key: "providers",
  key_needed: "providers",
  key_gone: "providers",
  key_unavailable: "providers",
  wrong_address: "providers",
  unreachable: "providers",
  not_set_up: "tools",
  server_failed: "servers",
  server_sign_in: "servers",
};

/** Opens the page of the settings that mends a fault, if there is one for this person. */
export function mending(code: FaultCode): (() => void) | undefined {
  const tab = pages[code];
  return tab && isAdmin() ? () => openDialog({ name: "settings", tab }) : undefined;
}
