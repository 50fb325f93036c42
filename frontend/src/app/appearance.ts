import { create } from "zustand";
import { setLanguage } from "../i18n/i18n";
import { usePreferences } from "./preferences";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** Whether this is a phone or a tablet, whose keyboard is on the screen. */
export const touchOnly = (): boolean => matchMedia("(hover: none) and (pointer: coarse)").matches;

/** What the preferences and the device come to. */
export const useAppearance = create(() => ({ dark: false, narrow: false }));

function apply(): void {
  const { theme, language, zoom } = usePreferences.getState();
  const dark = theme === "system" ? systemDark.matches : theme === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", dark ? "#18181b" : "#ffffff");
  document.documentElement.style.fontSize = `${zoom}%`;
  setLanguage(language);
  // A media query knows nothing of the text zoom.
  useAppearance.setState({ dark, narrow: innerWidth < 44 * 16 * (zoom / 100) });
}

export function applyAppearance(): void {
  apply();
  usePreferences.subscribe(apply);
  systemDark.addEventListener("change", apply);
  addEventListener("resize", apply);
}
