package tui

import "parley/internal/timeline"

// The timeline's.
var (
	thinking         = phrase{"Thinking…", "正在思考…"}
	thought          = phrase{"Reasoning", "思考內容"}
	moreLines        = phrase{"… %d more lines", "… 還有 %d 行"}
	planHeading      = phrase{"Plan %d/%d", "計畫 %d/%d"}
	goalHeading      = phrase{"Goal (%s)", "目標（%s）"}
	tokenCount       = phrase{"%s tokens", "%s tokens"}
	allowedAlways    = phrase{"Allowed for the rest of this conversation", "這段對話都同意"}
	exitStatus       = phrase{"exit %d", "結束代碼 %d"}
	lastingWarning   = phrase{"This agent cannot be allowed just once: it will not ask again for such a call.", "這個 Agent 不能只同意一次：之後同類的呼叫不會再問你。"}
	reasonLabel      = phrase{"Reason", "原因"}
	commandLabel     = phrase{"Command", "指令"}
	folderLabel      = phrase{"Folder", "資料夾"}
	doubtfulWarning  = phrase{"A restart cut this call short, so it may have been done already.", "重新啟動中斷了這次呼叫，它可能已經執行過了。"}
	addressLabel     = phrase{"Address", "網址"}
	applicationLabel = phrase{"Application", "應用程式"}
	windowLabel      = phrase{"Window", "視窗"}
	actionLabel      = phrase{"Action", "動作"}
	variableLabel    = phrase{"Variable", "環境變數"}
	argumentsLabel   = phrase{"Arguments", "參數"}
	createdFile      = phrase{"new", "新增"}
	deletedFile      = phrase{"deleted", "已刪除"}
	followUp         = phrase{"Follow-up", "跟進"}
	stopHint         = phrase{"Esc Esc stops", "按兩次 Esc 中止"}
	retryHint        = phrase{"Ctrl+R retries", "Ctrl+R 重試"}
	stopping         = phrase{"Stopping once its tools finish…", "工具跑完就會停止…"}
	working          = phrase{"Working…", "處理中…"}
	retrying         = phrase{"Trying again (%d of %d)…", "正在重試（第 %d 次，共 %d 次）…"}
	summarising      = phrase{"Summarising…", "正在摘要…"}
	starting         = phrase{"Starting…", "正在啟動…"}
	filesChanged     = phrase{"files changed: %d (/changes)", "%d 個檔案有變更（/changes）"}
)

var (
	arrivals = map[timeline.Via]phrase{
		timeline.Steering:     {"Steered the running turn", "已引導進行中的回合"},
		timeline.Interruption: {"Interrupted the last turn", "已打斷上一輪"},
		timeline.Continuation: {"Continued by itself", "已自動繼續"},
	}
	endings = map[timeline.Status]phrase{
		timeline.Stopped:     {"Stopped", "已中止"},
		timeline.Interrupted: {"Interrupted: Parley ended during this turn.", "已中斷：Parley 在這一輪進行時結束了。"},
		timeline.Superseded:  {"Superseded by the next message", "已被下一則訊息取代"},
	}
	callStates = map[timeline.CallState]phrase{
		timeline.CallWaiting:   {"waiting", "等待中"},
		timeline.CallFailed:    {"failed", "失敗"},
		timeline.CallMissing:   {"no such tool", "沒有這個工具"},
		timeline.CallDenied:    {"denied", "已拒絕"},
		timeline.CallCancelled: {"not run", "未執行"},
		timeline.CallEnded:     {"ended", "已中止"},
		timeline.CallUnknown:   {"outcome unknown", "結果不明"},
	}
	answers = map[timeline.Answer]phrase{
		timeline.Unanswered: {"Waiting for you", "等你回答"},
		timeline.Allowed:    {"Allowed", "已同意"},
		timeline.Denied:     {"Denied", "已拒絕"},
		timeline.Expired:    {"Expired", "已過期"},
		timeline.Withdrawn:  {"Withdrawn", "已取消"},
	}
	formAnswers = map[timeline.Answer]phrase{timeline.Allowed: {"Submitted", "已送出"}, timeline.Denied: {"Declined", "已取消"}}
	phases      = map[timeline.Phase]phrase{
		timeline.GoalActive:   {"active", "進行中"},
		timeline.GoalPaused:   {"paused", "已暫停"},
		timeline.GoalBlocked:  {"blocked", "受阻"},
		timeline.GoalLimited:  {"at its limit", "已達上限"},
		timeline.GoalComplete: {"complete", "已完成"},
		timeline.GoalCleared:  {"cleared", "已清除"},
	}
	goalActions = map[timeline.GoalAction]phrase{
		timeline.SetGoal:    {"Edit the goal", "編輯目標"},
		timeline.PauseGoal:  {"Pause the goal", "暫停目標"},
		timeline.ResumeGoal: {"Resume the goal", "繼續目標"},
		timeline.ClearGoal:  {"Clear the goal", "清除目標"},
	}
)
