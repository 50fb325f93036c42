import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import { en } from "./en";
import { zhTW } from "./zh-TW";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

i18next.use(initReactI18next).init({
  lng: "en",
  initAsync: false,
  resources: { en: { translation: en }, "zh-TW": { translation: zhTW } },
  // React draws every value as text.
  interpolation: { escapeValue: false },
  react: { useSuspense: false },
});

export function setLanguage(choice: "system" | "en" | "zh-TW"): void {
  const system = /^zh\b/i.test(navigator.language) ? "zh-TW" : "en";
  const language = choice === "system" ? system : choice;
  document.documentElement.lang = language;
  if (i18next.language !== language) i18next.changeLanguage(language);
}
