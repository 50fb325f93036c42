package tui

import (
	"fmt"

	"parley/internal/words"
)

// phrase is a format in English and in Chinese. Faults and notices are the view's own, from package words.
type phrase [2]string

func verbatim(text string) phrase { return phrase{text, text} }

func (m *model) say(p phrase, values ...any) string {
	text := p[0]
	if m.language == words.Chinese {
		text = p[1]
	}
	if len(values) == 0 {
		return text
	}
	return fmt.Sprintf(text, values...)
}

// Those around the timeline.
var (
	tooSmall        = phrase{"The terminal is too small.", "終端機太小了。"}
	newConversation = phrase{"New conversation", "新的對話"}
	archivedMark    = phrase{"archived", "已封存"}
	inboxHint       = phrase{"%d waiting · Ctrl+O", "%d 項等你回答 · Ctrl+O"}
	parentHint      = phrase{"Alt+↑ back", "Alt+↑ 回上層"}
	welcome         = phrase{"/ commands   @ files and agents   $ skills   Ctrl+L conversations", "/ 指令   @ 檔案與 Agent   $ 技能   Ctrl+L 對話清單"}
	noAgent         = phrase{"No agent allows chat. Add one with `parley agent add`.", "沒有可以對話的 Agent。請用 `parley agent add` 加入。"}
	noModel         = phrase{"No model is connected. Run `parley provider add` in another terminal, and it shows here at once.", "還沒有連接模型。請在另一個終端機執行 `parley provider add`，這裡會馬上更新。"}
	deletedAgent    = phrase{"AI assistant", "AI 助理"}
	runtimeLost     = phrase{"The connection to Parley's runtime is lost. Reconnecting… What you type is kept.", "和 Parley 的連線中斷了，正在重新連線… 你打的字會留著。"}
	runtimeQuit     = phrase{"Parley's runtime has quit. This reconnects when it is back; Enter starts it now.", "Parley 已經結束。它再次啟動時會自動連線；按 Enter 可以馬上啟動。"}
	notYetSaved     = phrase{"What you typed cannot be saved until Parley is back. Wait for that, or clear it first.", "Parley 回來之前，你打的字還存不起來。請稍候，或先清除它。"}
	leftUnsaved     = phrase{"Parley was away, so this was not saved:", "Parley 沒有在執行，所以這段文字沒有存起來："}
	notSent         = phrase{"The connection was lost before the message arrived. It is back in the composer.", "訊息還沒送到，連線就中斷了。它已經回到輸入框。"}
	moreBelow       = phrase{"↓ More below · Esc goes to the end", "↓ 下面還有 · 按 Esc 到最後"}
	countdown       = phrase{"Continues by itself in %d s · t cancels", "%d 秒後自動繼續 · 按 t 取消"}
	queued          = phrase{"Queued (%d):", "排隊中（%d）："}
	queueKeys       = phrase{"Ctrl+S steers · Ctrl+Q", "Ctrl+S 引導 · Ctrl+Q"}
	heldQueue       = phrase{"Queued, and waiting for you (%d):", "排隊中，等你送出（%d）："}
	wayBack         = phrase{"To come back: parley tui --in %s", "要回來請執行：parley tui --in %s"}
	answerHint      = phrase{"Tab answers", "按 Tab 回答"}
	browseHint      = phrase{"↑↓ move · Enter open or fold · c copy · f fork here · Esc back", "↑↓ 移動 · Enter 展開或收起 · c 複製 · f 從這裡分叉 · Esc 返回"}
	keysHint        = phrase{"? keys", "? 按鍵"}
	editingHint     = phrase{"Editing the last message · Esc cancels", "正在編輯最後一則訊息 · Esc 取消"}
	closeHint       = phrase{"Esc closes", "Esc 關閉"}
	placeholder     = phrase{"Type a message…", "輸入訊息…"}
	editorFailed    = phrase{"The editor %s failed (%v). Set $EDITOR to one that is installed; your text is unchanged.", "編輯器 %s 失敗了（%v）。請把 $EDITOR 設成已安裝的編輯器；你的文字沒有變動。"}
	nothingToSteer  = phrase{"Type a message first, then steer with it.", "請先輸入訊息，再用它引導。"}
	goOn            = phrase{"Continue.", "繼續。"}
	forked          = phrase{"This is the fork.", "這是分叉出來的對話。"}
	copied          = phrase{"Copied, if this terminal allows that.", "已複製（終端機需要允許）。"}
	escapeAgain     = phrase{"Press Esc again to stop.", "再按一次 Esc 就會中止。"}
	notNow          = phrase{"%s has nothing to act on now.", "%s 現在沒有作用。"}
	actsUnasked     = phrase{"acts unasked", "不會先問你"}
	delegateNote    = phrase{"delegate", "委派"}
	fileNote        = phrase{"file", "檔案"}
)
