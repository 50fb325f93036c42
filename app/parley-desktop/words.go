package main

import "parley/internal/notify/desktop"

// words are those that the system shows for Parley, outside the page.
type words struct {
	open, newConversation, quickAsk, agents, settings, quit string
	running, waiting, untitled, more                        string
	chooseFiles, chooseFolder, saveAs                       string
	quitDuringWork, cancel                                  string
}

var wording = map[desktop.Language]words{
	desktop.English: {
		open: "Open Parley", newConversation: "New conversation", quickAsk: "Quick ask",
		agents: "Agents", settings: "Settings", quit: "Quit Parley",
		running: "Working", waiting: "Waiting for approval", untitled: "Untitled", more: "%d more…",
		chooseFiles: "Choose files", chooseFolder: "Choose a folder", saveAs: "Save as",
		quitDuringWork: "Work is still under way. Quitting interrupts it, and keeps what has been written so far. Quit anyway?",
		cancel:         "Cancel",
	},
	desktop.Chinese: {
		open: "開啟 Parley", newConversation: "新對話", quickAsk: "快速提問",
		agents: "Agent", settings: "設定", quit: "結束 Parley",
		running: "進行中", waiting: "等待同意", untitled: "未命名", more: "還有 %d 項…",
		chooseFiles: "選擇檔案", chooseFolder: "選擇資料夾", saveAs: "另存新檔",
		quitDuringWork: "還有工作正在進行。現在結束會中斷工作，已寫出的內容會保留。仍要結束嗎？",
		cancel:         "取消",
	},
}

func (w *Window) words() words { return wording[desktop.LanguageOf(w.folders)] }
