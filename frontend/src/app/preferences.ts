import { create } from "zustand";
import { inOrder, nativeWindow } from "../api/api";
import type { Depth } from "../api/api.gen";
import { report } from "../ui/toasts";

export const choices = {
  theme: ["system", "light", "dark"],
  language: ["system", "en", "zh-TW"],
  sendKey: ["enter", "shiftEnter"],
  zoom: [80, 90, 100, 110, 125, 150, 175, 200],
} as const;

type Choices = { [Name in keyof typeof choices]: (typeof choices)[Name][number] };

/** What this device remembers. Everything else is the runtime's. */
export interface Preferences extends Choices {
  depth: Depth;
  /** The model last picked, by agent. */
  models: Record<string, string>;
  favourites: string[];
  sidebar: boolean;
  /** The sidebar's folders and projects that are closed, by id. */
  collapsed: string[];
}

const defaults: Preferences = {
  theme: "system",
  language: "system",
  sendKey: "enter",
  zoom: 100,
  depth: "fast",
  models: {},
  favourites: [],
  sidebar: true,
  collapsed: [],
};

const storageKey = "parley-preferences";

/** Keeps each saved value that is of the right sort, since the file can be edited by hand. */
export function parsePreferences(json: string | null | undefined): Preferences {
  const allowed: Record<string, readonly unknown[]> = { ...choices, depth: ["fast", "deep"] };
  try {
    const saved = JSON.parse(json || "{}") as Record<string, unknown>;
    const entries = Object.entries(defaults).map(([name, usual]) => {
      const value = saved[name];
      const fits = allowed[name]?.includes(value) ?? value?.constructor === usual.constructor;
      return [name, fits ? value : usual];
    });
    return Object.fromEntries(entries) as Preferences;
  } catch {
    return defaults;
  }
}

export const usePreferences = create<Preferences>(() =>
  parsePreferences(
    nativeWindow
      ? document.querySelector<HTMLMetaElement>(`meta[name="${storageKey}"]`)?.content
      : localStorage.getItem(storageKey),
  ),
);

const saving = inOrder();

export function prefer(change: Partial<Preferences>): void {
  usePreferences.setState(change);
  const json = JSON.stringify(usePreferences.getState(), null, 2);
  saving(async () =>
    nativeWindow ? nativeWindow.SavePreferences(json) : localStorage.setItem(storageKey, json),
  ).catch(report);
}

export function zoomBy(steps: number): void {
  const zoom = choices.zoom[choices.zoom.indexOf(usePreferences.getState().zoom) + steps];
  if (zoom) prefer({ zoom });
}
