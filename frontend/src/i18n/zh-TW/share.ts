import type * as english from "../en/share";

export const shareFaults: typeof english.shareFaults = {
  file_cut_off: "「{{name}}」傳到一半就中斷了。請確認連線，再附加一次。",
};

export const share: typeof english.share = {
  share: {
    title: "分享對話",
    link: "外部連結",
    copy: "複製連結",
    public: "公開分享",
    publicHint: "拿到連結的人不必登入就能閱讀，包括之後的訊息。",
    privateHint: "未勾選：只有你和管理者登入後打得開。",
    reasoning: "加入思考內容",
    tools: "加入工具細節",
    toolsHint: "工具細節可能含有指令、路徑和檔案內容。",
    reach: {
      off: "Parley 目前沒有開放給瀏覽器，所以還沒有可用的連結。你可以現在開放，或把頁面存成檔案傳給對方。",
      loopback: "這個連結只能在執行 Parley 的電腦上開啟。要給其他地方的人看，請傳 HTML 檔。",
      network: "Parley 執行期間，連得到 {{host}} 的人才打得開這個連結。",
    },
    serve: "開放給瀏覽器",
    setUp: "開放給其他裝置…",
    file: "存成 HTML 檔",
    preview: "預覽",
    masked: "看起來像金鑰的文字會被遮蔽。圖片的內容不會檢查，請自行確認。",
    files: "讀者會拿到的檔案：",
    settings: "對外服務設定…",
    earlier: "上一部分",
    later: "下一部分",
  },
  browserNotifications: {
    default: "允許之後，這個瀏覽器才會顯示通知。",
    allow: "在這個瀏覽器允許通知",
    granted: "只要 Parley 的分頁開著，這個瀏覽器就會顯示通知。",
    denied: "這個瀏覽器封鎖了通知。請到它的網站設定裡允許。",
    absent: "這個瀏覽器在這裡無法顯示通知。需要 HTTPS；在 iPhone 上還要先把 Parley 加入主畫面。",
  },
};
