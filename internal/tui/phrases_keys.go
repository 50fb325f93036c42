package tui

// What each action does.
var (
	keysTitle       = phrase{"Keys", "按鍵"}
	newAction       = phrase{"New conversation", "新的對話"}
	listAction      = phrase{"List and search conversations", "列出、搜尋對話"}
	inboxAction     = phrase{"All that waits for you", "所有等你回答的項目"}
	agentAction     = phrase{"Pick the agent", "選擇 Agent"}
	modelAction     = phrase{"Pick the model", "選擇模型"}
	depthAction     = phrase{"Pick the depth", "選擇思考深度"}
	modeAction      = phrase{"Pick the mode", "選擇模式"}
	placeAction     = phrase{"Pick the folder or worktree", "選擇資料夾或 Worktree"}
	settingsAction  = phrase{"A coding agent's settings and profile", "程式 Agent 的設定與設定檔"}
	searchAction    = phrase{"Switch web search on or off", "開關網頁搜尋"}
	attachAction    = phrase{"Attach a file by its path", "用路徑附加檔案"}
	editorAction    = phrase{"Write in $EDITOR", "用 $EDITOR 編寫"}
	queueAction     = phrase{"Work the queue", "管理佇列"}
	steerAction     = phrase{"Steer the running turn with this message", "用這則訊息引導進行中的回合"}
	stopAction      = phrase{"Stop the turn", "中止回覆"}
	retryAction     = phrase{"Answer again, or have a task go on", "重新產生，或讓任務繼續"}
	editAction      = phrase{"Edit the last message", "編輯最後一則訊息"}
	previousAction  = phrase{"The last turn's previous version", "最後一輪的上一個版本"}
	nextAction      = phrase{"Its next version", "最後一輪的下一個版本"}
	forkAction      = phrase{"Fork the conversation", "分叉對話"}
	archiveAction   = phrase{"Archive the conversation", "封存對話"}
	unarchiveAction = phrase{"Take it out of the archive", "取消封存"}
	starAction      = phrase{"Star it, or take the star away", "設為星號或取消星號"}
	copyAction      = phrase{"Copy the last reply", "複製最後的回覆"}
	parentAction    = phrase{"Go to the conversation that delegated this", "回到委派它的對話"}
	goalAction      = phrase{"Edit, pause or clear the goal", "編輯、暫停或清除目標"}
	paletteAction   = phrase{"All commands", "所有指令"}
	keysAction      = phrase{"List the keys", "列出按鍵"}
	suspendAction   = phrase{"Go to the shell; fg comes back", "暫時回到 shell，用 fg 回來"}
	leaveAction     = phrase{"Leave; work goes on", "離開，工作會繼續"}
)

// fixedKeys are those that belong to no action.
var fixedKeys = []struct {
	keys  string
	label phrase
}{
	{"Enter", phrase{"Send; during a turn, queue", "送出；回覆進行中則排隊"}},
	{"Ctrl+J Alt+Enter", phrase{"New line; Shift+Enter too, where the terminal reports it", "換行；終端機支援的話也可以用 Shift+Enter"}},
	{"/ @ $", phrase{"Commands and prompts; files and agents; skills", "指令與提示詞；檔案與 Agent；技能"}},
	{"↑ ↓", phrase{"Earlier messages, in an empty composer", "輸入框是空的時，翻出先前的訊息"}},
	{"PgUp PgDn", phrase{"Scroll", "捲動"}},
	{"Tab", phrase{"Answer what waits here", "回答這裡等待中的項目"}},
	{"Shift+Tab", phrase{"Move through the timeline, to open reasoning, tools and delegations", "在時間線裡移動，展開思考、工具與委派"}},
	{"Esc Esc", phrase{"Stop the turn", "中止回覆"}},
	{"t", phrase{"Cancel an auto-continue countdown", "取消自動繼續的倒數"}},
	{"?", phrase{"This list, in an empty composer; again types one", "輸入框是空的時顯示這份清單；再按一次會輸入問號"}},
}
