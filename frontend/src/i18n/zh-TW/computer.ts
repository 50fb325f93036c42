import type * as english from "../en/computer";

export const computerFaults: typeof english.computerFaults = {
  not_x11: "電腦操作需要使用 X11 的 Linux。在這個桌面環境，請改為新增能操作電腦的 MCP 伺服器。",
  no_display: "Parley 啟動時沒有連上桌面。請結束 Parley，再從桌面重新開啟。",
};

export const computerTools: typeof english.computerTools = {
  computer: {
    title: "電腦操作",
    about: "查看並操作這個桌面上的視窗。每個應用程式都會先問你。",
  },
  computer_list_windows: { title: "列出視窗", about: "讀取已開啟視窗的標題。" },
  computer_screenshot: { title: "查看視窗", about: "把一個視窗的截圖傳給模型。" },
  computer_click: { title: "點擊視窗", about: "把視窗移到最前面並點擊。" },
  computer_scroll: { title: "捲動視窗", about: "把視窗移到最前面並捲動。" },
  computer_type: { title: "在視窗輸入文字", about: "把視窗移到最前面並輸入文字。" },
  computer_press_keys: { title: "在視窗按鍵", about: "把視窗移到最前面並按下按鍵。" },
};

export const computer: typeof english.computer = {
  control: {
    application: "目標應用程式",
    window: "視窗",
    action: "操作類別",
    text: "文字",
    keys: "按鍵",
    reveal: "顯示輸入的內容",
    picture: "Agent 提出請求時的 {{application}}",
    scope: "查看並操作 {{application}}",
    active: "Agent 正在操作電腦。",
    show: "查看",
    stop: "停止",
    actions: {
      list: "把已開啟視窗的名稱與標題傳給模型",
      screenshot: "把這個視窗的截圖傳給模型",
      left: "在標記處點擊",
      right: "在標記處按右鍵",
      scroll: "在標記處向{{direction}}捲動",
      type: "輸入文字",
      keys: "按下按鍵",
    },
    directions: { up: "上", down: "下", left: "左", right: "右" },
    cautions: {
      manager: "這個視窗會保管或詢問密碼，所以每次都會問你。",
      password: "游標在密碼欄位裡，所以每次都會問你。",
      nearPassword: "游標可能在密碼欄位裡，所以每次都會問你。",
      unknownField: "Parley 無法判斷這是不是密碼欄位，所以每次都會問你。",
      unknownApplication: "Parley 無法判斷這是哪個程式，所以每次都會問你。",
    },
  },
};
