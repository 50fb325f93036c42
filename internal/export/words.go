package export

import (
	"strings"

	"parley/internal/timeline"
	phrases "parley/internal/words"
)

// words are the labels of an export, which no view translates.
type words struct {
	tag, you, agent, thinking, goal, question, attachment, file, shortened string
	// These are a shared page's.
	starter, shared, asText, first, next string

	endings  map[timeline.Status]string
	outcomes map[timeline.CallState]string
}

// agentName translates that of an agent which Parley ships with.
func (w words) agentName(turn timeline.Turn) string {
	return phrases.Language(w.tag).Starter(turn.Agent, "name", turn.AgentName)
}

func wordsIn(language string) words {
	if strings.HasPrefix(strings.ToLower(language), "zh") {
		return words{
			tag: "zh-TW", you: "你", agent: "Agent", thinking: "思考過程", goal: "目標：", question: "提問",
			attachment: "附件：", file: "檔案：", shortened: "[這只是結果的開頭]",
			starter: "使用者", shared: "從 Parley 分享的對話，僅供閱讀。", asText: "僅文字", first: "← 回到開頭", next: "繼續閱讀 →",
			endings: map[timeline.Status]string{
				timeline.Running: "回覆還在進行。", timeline.Waiting: "正在等待回應。", timeline.Stopped: "已停止。",
				timeline.Failed: "回覆失敗。", timeline.Interrupted: "回覆已中斷。", timeline.Superseded: "已被新的訊息打斷。",
			},
			outcomes: map[timeline.CallState]string{
				timeline.CallWaiting: "等待同意", timeline.CallFailed: "失敗", timeline.CallMissing: "沒有這個工具", timeline.CallDenied: "已拒絕",
				timeline.CallCancelled: "已取消", timeline.CallEnded: "已停止", timeline.CallUnknown: "結果不明",
			},
		}
	}
	return words{
		tag: "en", you: "You", agent: "Agent", thinking: "Thinking", goal: "Goal: ", question: "Question",
		attachment: "Attached: ", file: "File: ", shortened: "[This is only the start of the result.]",
		starter: "User", shared: "A read-only conversation, shared from Parley.", asText: "text only", first: "← To the beginning", next: "Read on →",
		endings: map[timeline.Status]string{
			timeline.Running: "Still replying.", timeline.Waiting: "Waiting for an answer.", timeline.Stopped: "Stopped.",
			timeline.Failed: "The reply failed.", timeline.Interrupted: "The reply was interrupted.", timeline.Superseded: "A newer message took over.",
		},
		outcomes: map[timeline.CallState]string{
			timeline.CallWaiting: "waiting for approval", timeline.CallFailed: "failed", timeline.CallMissing: "no such tool", timeline.CallDenied: "denied",
			timeline.CallCancelled: "cancelled", timeline.CallEnded: "stopped", timeline.CallUnknown: "outcome unknown",
		},
	}
}
