import { useTranslation } from "react-i18next";

const en = {
  placeholder: "Ask anything…",
  send: "Send",
  close: "Close",
  openParley: "Open Parley",
};

const zhTW: typeof en = {
  placeholder: "想問什麼？",
  send: "送出",
  close: "關閉",
  openParley: "開啟 Parley",
};

/** Quick ask's own words, in the reader's language. */
export function useStrings(): typeof en {
  return useTranslation().i18n.language === "zh-TW" ? zhTW : en;
}
