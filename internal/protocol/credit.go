package protocol

import (
	"strconv"
	"strings"

	"parley/internal/timeline"
)

// Money is in millionths of a US dollar.
type Money int64

// A credit is worth one US cent. These have no type, or TypeScript would take them for all the values of Money.
const (
	Dollar = 1_000_000
	Credit = Dollar / 100
)

// In writes the amount exactly, as a number of Dollar or Credit.
func (m Money) In(unit Money) string {
	if m < 0 {
		return "-" + (-m).In(unit)
	}
	fraction := strconv.FormatInt(int64(unit+m%unit), 10)[1:]
	return strconv.FormatInt(int64(m/unit), 10) + strings.TrimSuffix("."+strings.TrimRight(fraction, "0"), ".")
}

// Balance is what a person has left in credits. It is below zero after a request that cost more than that.
type Balance struct {
	Account string `json:"account"`
	Name    string `json:"name"`
	Amount  Money  `json:"amount"`
}

// CreditGrant adds to a balance, or with a negative number corrects it. Account may be a name.
type CreditGrant struct {
	Account string `json:"account"`
	// Credits is a number as a person types it.
	Credits string `json:"credits"`
	Note    string `json:"note,omitempty"`
}

// LedgerRead asks for an account's entries before one, or its latest. No Account means the caller's.
type LedgerRead struct {
	Account string `json:"account,omitempty"`
	Before  int64  `json:"before,omitempty"`
}

// Ledger is a page of entries, newest first.
type Ledger struct {
	Balance Balance       `json:"balance"`
	Entries []LedgerEntry `json:"entries"`
	More    bool          `json:"more"`
}

// LedgerEntry is a grant, which has the name of its Grantor, or else the charge for a request.
type LedgerEntry struct {
	ID      int64         `json:"id"`
	At      timeline.Time `json:"at"`
	Amount  Money         `json:"amount"`
	Balance Money         `json:"balance"`
	Grantor string        `json:"grantor,omitempty"`
	Note    string        `json:"note,omitempty"`
	// Agent, an id, and AgentName are empty for one that the reader may not see.
	Agent     string `json:"agent,omitempty"`
	AgentName string `json:"agentName,omitempty"`
	Model     string `json:"model,omitempty"`
	Tokens    int64  `json:"tokens,omitempty"`
	Estimated bool   `json:"estimated,omitempty"`
}

// Rate is the price of a million tokens.
type Rate struct {
	Input      Money `json:"input"`
	Output     Money `json:"output"`
	CacheRead  Money `json:"cacheRead"`
	CacheWrite Money `json:"cacheWrite"`
}

// DefaultPrice stands, in place of PROVIDER/MODEL, for every model that has no other price.
const DefaultPrice = "default"

// PriceSource says where a price comes from.
type PriceSource string

// The sources, of which the first that has a price counts.
const (
	PriceSet       PriceSource = "set"
	PriceCatalogue PriceSource = "catalogue"
	PriceDefault   PriceSource = "default"
)

// ModelPrice is what people pay for a model on the house key.
type ModelPrice struct {
	Model  string      `json:"model"`
	Rate   Rate        `json:"rate"`
	Source PriceSource `json:"source"`
}

// PriceChange sets a price, in US dollars as a person types them. An empty cache price is that of Input.
type PriceChange struct {
	Model      string `json:"model"`
	Input      string `json:"input,omitempty"`
	Output     string `json:"output,omitempty"`
	CacheRead  string `json:"cacheRead,omitempty"`
	CacheWrite string `json:"cacheWrite,omitempty"`
	// Reset removes the price that was set.
	Reset bool `json:"reset,omitempty"`
}

// MonthlyBudget is the local owner's. It has no Limit while it is off.
type MonthlyBudget struct {
	Limit *Money `json:"limit,omitempty"`
	Spent Money  `json:"spent"`
	// Default is the price at which a model with no other counts.
	Default Rate `json:"default"`
}

// BudgetChange has US dollars as a person types them, or none to switch the budget off.
type BudgetChange struct {
	Dollars string `json:"dollars"`
}
