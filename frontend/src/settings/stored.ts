import { api, inOrder } from "../api/api";
import type { Settings } from "../api/api.gen";
import { useLoaded } from "../ui/useLoaded";

const loadSettings = () => api.Settings.Get();
const loadProviders = () => api.Providers.List();
const loadServers = () => api.Servers.List();
const loadBuiltIn = () => api.Tools.BuiltIn();
const loadSkills = () => api.Tools.Skills();

export const useSettings = () => useLoaded(loadSettings, "settings");
export const useProviders = () => useLoaded(loadProviders, "providers");
export const useServers = () => useLoaded(loadServers, "servers");
export const useBuiltIn = () => useLoaded(loadBuiltIn, "settings");
export const useSkills = () => useLoaded(loadSkills, "settings");

const saving = inOrder();

/** Changes some of the settings as they are now, so that a change made elsewhere is not undone. */
export function changeSettings(change: (now: Settings) => Partial<Settings>): Promise<void> {
  return saving(async () => {
    const now = await loadSettings();
    await api.Settings.Save({ ...now, ...change(now) });
  });
}
