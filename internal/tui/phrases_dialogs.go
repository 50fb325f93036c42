package tui

import "parley/internal/timeline"

// The dialogs'.
var (
	menuHint           = phrase{"↑↓ move · Enter picks · Esc closes", "↑↓ 移動 · Enter 選擇 · Esc 關閉"}
	pagerHint          = phrase{"↑↓ PgUp PgDn scroll · Esc closes", "↑↓ PgUp PgDn 捲動 · Esc 關閉"}
	questionHint       = phrase{"Enter confirms · Esc cancels", "Enter 確定 · Esc 取消"}
	linesBelow         = phrase{"↓ %d more lines", "↓ 還有 %d 行"}
	noMatch            = phrase{"Nothing matches.", "沒有符合的項目。"}
	yes                = phrase{"Yes", "是"}
	no                 = phrase{"No", "否"}
	agentTitle         = phrase{"Agent", "Agent"}
	codingAgent        = phrase{"Coding agent", "程式 Agent"}
	modelTitle         = phrase{"Model", "模型"}
	depthTitle         = phrase{"Depth", "思考"}
	modeTitle          = phrase{"Mode", "模式"}
	placeTitle         = phrase{"Place", "位置"}
	settingsTitle      = phrase{"The agent's settings", "Agent 的設定"}
	profileLabel       = phrase{"Profile", "設定檔"}
	ownSignIn          = phrase{"Its own sign-in", "它自己的登入"}
	kindIsSettled      = phrase{"A conversation stays a chat or a task. Ctrl+N starts another.", "對話開始後就不能改成另一種。按 Ctrl+N 開始新的。"}
	thisFolder         = phrase{"This folder", "這個資料夾"}
	worktreeChoice     = phrase{"Worktree", "Worktree"}
	worktreeHint       = phrase{"A second checkout, on a branch of its own", "另一份工作目錄，有自己的分支"}
	newWorktree        = phrase{"New worktree", "新的 Worktree"}
	fromBranch         = phrase{"from %s", "從 %s"}
	notInGit           = phrase{"%s is not in a git repository, so it has no worktrees.", "%s 不在 git 儲存庫裡，所以沒有 Worktree。"}
	scratchPlace       = phrase{"Temporary", "臨時"}
	scratchHint        = phrase{"An empty folder of its own", "一個專屬的空資料夾"}
	noPlace            = phrase{"No folder", "不用資料夾"}
	noPlaceHint        = phrase{"It touches no files", "不會碰任何檔案"}
	conversationsTitle = phrase{"Conversations", "對話"}
	archivedTitle      = phrase{"Archived conversations", "已封存的對話"}
	conversationsHint  = phrase{"Type to search · Enter opens · Ctrl+R renames · Ctrl+X archives · Tab archived", "輸入文字搜尋 · Enter 開啟 · Ctrl+R 重新命名 · Ctrl+X 封存 · Tab 已封存"}
	noConversations    = phrase{"No conversation here. Esc goes back.", "這裡沒有對話。按 Esc 返回。"}
	unreadCount        = phrase{"%d unread", "%d 則未讀"}
	renameTitle        = phrase{"Rename the conversation", "重新命名對話"}
	childrenTitle      = phrase{"Delegated conversations", "委派出去的對話"}
	childrenHint       = phrase{"Enter opens · a accepts · x cancels for good · Esc closes", "Enter 開啟 · a 接受 · x 永久取消 · Esc 關閉"}
	noChildren         = phrase{"Nothing has been delegated.", "還沒有委派任何工作。"}
	cancelTaskQuestion = phrase{"Cancel this task, and all below it, for good?", "要永久取消這個任務，以及它底下的所有工作嗎？"}
	changesTitle       = phrase{"Changed files", "變更的檔案"}
	noChanges          = phrase{"No file differs since this conversation began.", "這段對話開始之後，沒有檔案變更。"}
	queueTitle         = phrase{"Queue", "佇列"}
	pausedQueueTitle   = phrase{"Queue: paused, r resumes", "佇列：已暫停，按 r 恢復"}
	manualQueueTitle   = phrase{"Queue: each message waits for you", "佇列：每一則都等你送出"}
	queueHint          = phrase{"Enter send · s steer · e edit · d delete · K J move · m manual · c clear", "Enter 送出 · s 引導 · e 編輯 · d 刪除 · K J 移動 · m 手動 · c 清空"}
	emptyQueue         = phrase{"The queue is empty. A message sent during a turn waits here.", "佇列是空的。回覆進行中送出的訊息會在這裡排隊。"}
	clearQuestion      = phrase{"Delete every queued message?", "要刪除所有排隊的訊息嗎？"}
	editQueuedTitle    = phrase{"Edit the queued message", "編輯排隊的訊息"}
	missedTime         = phrase{"missed", "已錯過"}
	onItsWay           = phrase{"on its way", "傳送中"}
	inboxTitle         = phrase{"Waiting for you", "等你回答"}
	inboxMenuHint      = phrase{"Enter answers · o opens its conversation · Esc closes", "Enter 回答 · o 開啟它的對話 · Esc 關閉"}
	emptyInbox         = phrase{"Nothing waits for you.", "沒有等你回答的項目。"}
	approvalHeading    = phrase{"Needs your approval", "需要你同意"}
	formHeading        = phrase{"Needs your answer", "需要你回答"}
	allow              = phrase{"Allow", "同意"}
	allowAlways        = phrase{"Always…", "一律同意…"}
	deny               = phrase{"Deny", "拒絕"}
	denyWithReason     = phrase{"Deny, and say why", "拒絕並說明原因"}
	reasonTitle        = phrase{"Why not? The agent is told.", "為什麼拒絕？Agent 會看到。"}
	scopeTitle         = phrase{"Allow for the rest of this conversation", "在這段對話裡一律同意"}
	cardIsOver         = phrase{"That no longer waits for an answer.", "這一項已經不用回答了。"}
	submit             = phrase{"Submit", "送出"}
	declineForm        = phrase{"Decline to answer", "不回答"}
	formHint           = phrase{"↑↓ move · Space ticks · Enter goes on · Esc answers later", "↑↓ 移動 · 空白鍵勾選 · Enter 下一項 · Esc 稍後回答"}
	attachTitle        = phrase{"Attach a file", "附加檔案"}
	attachHint         = phrase{"Type a path · Tab completes · Enter attaches · Esc closes", "輸入路徑 · Tab 補完 · Enter 附加 · Esc 關閉"}
	detachTitle        = phrase{"Remove an attached file", "移除附加的檔案"}
)

var (
	depths     = map[timeline.Depth]phrase{timeline.Fast: {"Fast", "快速"}, timeline.Deep: {"Deep", "深度"}}
	depthHints = map[timeline.Depth]phrase{
		timeline.Fast: {"Think less, answer sooner", "較少思考，回應快"},
		timeline.Deep: {"Think it through, answer later", "充分思考，回應慢"},
	}
	kinds     = map[bool]phrase{false: {"Chat", "對話"}, true: {"Task", "任務"}}
	kindHints = map[bool]phrase{false: {"Answers message by message", "一則一則回覆"}, true: {"Works on until it is done", "一直做到完成"}}
	states    = map[timeline.Status]phrase{
		timeline.Running:     {"running", "進行中"},
		timeline.Waiting:     {"waiting", "等你回答"},
		timeline.Failed:      {"failed", "失敗"},
		timeline.Interrupted: {"interrupted", "已中斷"},
		timeline.Stopped:     {"stopped", "已中止"},
		timeline.Queued:      {"queued", "排隊中"},
	}
	taskStates = map[timeline.DelegationState]phrase{timeline.Accepted: {"accepted", "已接受"}, timeline.Cancelled: {"cancelled", "已取消"}}
)
