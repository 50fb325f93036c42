import type * as english from "../en/browsing";

export const browsingFaults: typeof english.browsingFaults = {
  no_browser: "執行 Parley 的電腦上找不到 Chrome、Chromium 或 Edge。請先安裝其中一個。",
};

export const browsingTools: typeof english.browsingTools = {
  browser: {
    title: "瀏覽器",
    about: "操作 Chrome、Chromium 或 Edge，不會用到你平常登入的帳號。每個網站都會先問你。",
  },
  browser_go: { title: "前往網頁", about: "在 Parley 的瀏覽器開啟網址。" },
  browser_read: { title: "讀取目前的網頁", about: "把網頁的文字傳給模型。" },
  browser_click: { title: "點擊網頁", about: "點擊連結、按鈕或核取方塊。" },
  browser_type: { title: "在網頁輸入文字", about: "填寫欄位，或從選單挑選一項。" },
  browser_screenshot: { title: "網頁截圖", about: "把網頁的截圖傳給模型。" },
};

export const browsing: typeof english.browsing = {
  page: {
    address: "網址",
    page: "網頁",
    text: "文字",
    emptied: "無，會清空欄位",
    unnamed: "沒有名稱",
    reveal: "顯示輸入的內容",
    afterwards: "接著",
    submit: "按下 Enter",
    confirm: "網頁要求確認時，回答「確定」",
    leadsTo: "連往",
    private: "這個網址位於執行 Parley 的電腦上，或在它的內部網路裡。",
    password: "這是密碼欄位，所以每次都會問你。",
    kinds: {
      link: "連結",
      button: "按鈕",
      field: "欄位",
      password: "密碼欄位",
      select: "選單",
      checkbox: "核取方塊",
      radio: "選項",
    },
    scopes: { go: "開啟 {{site}} 的網頁", act: "在 {{site}} 點擊與輸入文字" },
  },
};
