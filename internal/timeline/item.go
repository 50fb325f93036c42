package timeline

import "encoding/json"

// Kind is the sort of an item.
type Kind string

// The kinds of item.
const (
	User      Kind = "user"
	Assistant Kind = "assistant"
	Reasoning Kind = "reasoning"
	Tool      Kind = "tool"
	Approval  Kind = "approval"
	Notice    Kind = "notice"
	Plan      Kind = "plan"
	// FormItem has a Card with a Form.
	FormItem Kind = "form"
	// GoalItem has the Goal as it became.
	GoalItem Kind = "goal"
	// DelegationItem is a Call that another conversation answers, which its ChildValue names once it has begun.
	DelegationItem Kind = "delegation"
)

// NoticeCode names what a notice says, so that it shows in the reader's language.
type NoticeCode string

// The notices.
const (
	// Summarised has the summary as its text, and the value "turns".
	Summarised NoticeCode = "summarised"
	// LeftOut has the value "turns": so many of the oldest did not reach the summary.
	LeftOut NoticeCode = "left_out"
	// OutputLimit follows an answer that the model's output limit ended.
	OutputLimit NoticeCode = "output_limit"
	// RoundLimit and CostLimit end a task's turn that has used its budget.
	RoundLimit NoticeCode = "round_limit"
	CostLimit  NoticeCode = "cost_limit"
	// RoundsSummarised has as its text a summary of its own turn, up to the round in the value "rounds".
	RoundsSummarised NoticeCode = "rounds_summarised"
	// ToolLeftOut has the values "name" and "code", the fault that kept that server or tool out of the turn.
	ToolLeftOut NoticeCode = "tool_left_out"
	// SkillsUsed has the value "names": the skills that the message put in.
	SkillsUsed NoticeCode = "skills_used"
	// FilesInPart has the value "names": attachments of which the model got only a part, and a tool for the rest.
	FilesInPart NoticeCode = "files_in_part"
	// PicturesUnseen has the value "names": attachments whose pictures the model did not get.
	PicturesUnseen NoticeCode = "pictures_unseen"
	// PDFAsText has the value "names": PDFs that the provider refused, and then got as text.
	PDFAsText NoticeCode = "pdf_as_text"
	// FilesMissing has the value "names": attachments that are no longer on the disk.
	FilesMissing NoticeCode = "files_missing"
	// Resumed says that a coding agent was started again, and has its own session back.
	Resumed NoticeCode = "resumed"
	// Retold says that it has a new session, and Parley's transcript. The value "turns" counts the oldest that were left out.
	Retold NoticeCode = "retold"
	// SettingChanged has the values "name" and "value": the agent changed one of its settings, such as its mode, by itself.
	SettingChanged NoticeCode = "setting_changed"
	// SettingRefused has the same: the agent would not take what the user had picked.
	SettingRefused NoticeCode = "setting_refused"
	// AgentSays has a coding agent's own remark as the value "text".
	AgentSays NoticeCode = "agent_says"
	// HandedOver has the values "from" and "to", the agents' names.
	HandedOver NoticeCode = "handed_over"
	// NoCheckpoint has the value "detail": the turn's changes cannot be undone.
	NoCheckpoint NoticeCode = "no_checkpoint"
	// NoAnswer has the values "calls" and "names": tools ran, and no word was written.
	NoAnswer NoticeCode = "no_answer"
	// UnknownTools has the value "names", and ends a reply that kept calling them.
	UnknownTools NoticeCode = "unknown_tools"
	// UnknownToolsForEditor has the same, with "near" and "tools", a line each, and the count of "more" tools.
	UnknownToolsForEditor NoticeCode = "unknown_tools_editor"
)

// Item is one entry in a timeline.
type Item struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	Turn string `json:"turn"`
	// Seq orders the items of a turn, from 0.
	Seq       int               `json:"seq"`
	Notice    NoticeCode        `json:"notice,omitempty"`
	Values    map[string]string `json:"values,omitempty"`
	CreatedAt Time              `json:"createdAt"`
	// Round is the model's answer, from 1, that the item is part of.
	Round int    `json:"round,omitempty"`
	Call  *Call  `json:"call,omitempty"`
	Card  *Card  `json:"card,omitempty"`
	Files []File `json:"files,omitempty"`
	Links []Link `json:"links,omitempty"`
	Steps []Step `json:"steps,omitempty"`
	Goal  *Goal  `json:"goal,omitempty"`
	// Via and Attachments are those of a user's message.
	Via         Via          `json:"via,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	// Opaque is for Producer alone, and never reaches a client.
	Opaque   json.RawMessage `json:"-"`
	Producer string          `json:"-"`
}
