package timeline

import "slices"

// Link is a page that a search found or an answer cites.
type Link struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// File is a picture or another file that a tool or a model returned. Its bytes
// are at /files/CONVERSATION/ID.
type File struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	MIME string `json:"mime"`
	Size int    `json:"size"`
}

// CallState is how far a tool call has come.
type CallState string

// A call only ever moves down this list, and is committed as running before it
// starts. That is why it runs at most once.
const (
	CallWaiting CallState = "waiting" // for its approval
	CallAllowed CallState = "allowed"
	CallRunning CallState = "running"

	CallDone      CallState = "done"
	CallFailed    CallState = "failed"
	CallMissing   CallState = "missing"   // the agent has no such tool
	CallDenied    CallState = "denied"    // it never ran
	CallCancelled CallState = "cancelled" // it never ran
	CallEnded     CallState = "ended"     // by the user, while it ran
	CallUnknown   CallState = "unknown"   // the runtime died while it ran, or its agent never said
)

// Over reports whether the call will not change again.
func (s CallState) Over() bool { return s != CallWaiting && s != CallAllowed && s != CallRunning }

// Call is a model's use of a tool. Its item's text is the result.
type Call struct {
	// ID is the model's own name for the call.
	ID   string `json:"id"`
	Tool string `json:"tool"`
	// Title and Server are set for a tool of an MCP server.
	Title  string `json:"title,omitempty"`
	Server string `json:"server,omitempty"`
	// Arguments are exactly as the model wrote them.
	Arguments  string    `json:"arguments"`
	State      CallState `json:"state"`
	ByProvider bool      `json:"byProvider,omitempty"`
	// Effect is set for a call of a coding agent, or of a workspace tool.
	Effect *Effect `json:"effect,omitempty"`
	// Whole holds a result of which the item's text is only the start.
	Whole *File `json:"whole,omitempty"`
}

// Label names the tool as its author does, with its server if it has one.
func (c Call) Label() string {
	if c.Effect != nil && c.Effect.Summary != "" {
		return c.Effect.Summary
	} else if c.Server == "" {
		return c.Tool
	}
	return c.Title + " (" + c.Server + ")"
}

// Answer is what became of an approval.
type Answer string

// The answers.
const (
	Unanswered Answer = "waiting"
	Allowed    Answer = "allowed"
	Denied     Answer = "denied"
	Expired    Answer = "expired"
	Withdrawn  Answer = "cancelled"
)

// Card asks the user whether a call may run.
type Card struct {
	// Call is the Seq of the call's item, which has the arguments that will run.
	Call   int    `json:"call"`
	Answer Answer `json:"answer"`
	// Always is true when the answer was given for the rest of the conversation.
	Always    bool `json:"always,omitempty"`
	ExpiresAt Time `json:"expiresAt"`
	// Live is set for a card that cannot outlast the connection which asks.
	Live bool `json:"live,omitempty"`
	// Scopes are what Always may cover, for the user to pick from. With none, the card has no Always.
	Scopes []string `json:"scopes,omitempty"`
	// Form makes it a form, which has a call only if its answer is that call's result. Allowed then means submitted, and Denied cancelled.
	Form *Form `json:"form,omitempty"`
}

// Waits reports whether the item is a card that can still be answered.
func (i Item) Waits() bool { return i.Card != nil && i.Card.Answer == Unanswered }

// Is reports whether the item is a call in that state.
func (i Item) Is(state CallState) bool { return i.Call != nil && i.Call.State == state }

// In returns a call's item in another state.
func (i Item) In(state CallState) Item {
	i.Call = new(*i.Call)
	i.Call.State = state
	return i
}

// Answered returns a card's item with its answer.
func (i Item) Answered(answer Answer) Item {
	i.Card = new(*i.Card)
	i.Card.Answer = answer
	return i
}

// Withdraw returns those of a turn's items that change when nothing more may
// start: its waiting cards, now with that answer, and the calls not yet begun.
func Withdraw(items []Item, answer Answer) (changed []Item) {
	for _, item := range items {
		if item.Waits() {
			changed = append(changed, item.Answered(answer))
		} else if item.Is(CallWaiting) || item.Is(CallAllowed) {
			changed = append(changed, item.In(CallCancelled))
		}
	}
	return changed
}

// Settle returns the status in which a turn is left when its work ends with
// status, and the items that change with it. A waiting card outlives an interruption, unless it is live.
func Settle(items []Item, status Status) (Status, []Item) {
	var changed []Item
	for _, item := range items {
		if item.Is(CallRunning) && (status == Stopped || status == Superseded) {
			changed = append(changed, item.In(CallEnded))
		} else if item.Is(CallRunning) {
			changed = append(changed, item.In(CallUnknown))
		}
	}
	lasting := func(item Item) bool { return item.Waits() && !item.Card.Live }
	if (status == Interrupted || status == Waiting) && slices.ContainsFunc(items, lasting) {
		live := slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !item.Waits() || lasting(item) })
		return Waiting, append(changed, Withdraw(live, Withdrawn)...)
	}
	return status, append(changed, Withdraw(items, Withdrawn)...)
}
