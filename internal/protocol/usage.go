package protocol

// UsageQuery names a period, in the days of a time zone.
type UsageQuery struct {
	// From and To are YYYY-MM-DD, and both included. To is today unless given, and From makes the period Days long, or else 30.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Days int    `json:"days,omitempty"`
	// Zone is an IANA name, or empty for the runtime's own.
	Zone string `json:"zone,omitempty"`
	// Account, an id or a name, narrows an administrator's report to one person.
	Account string `json:"account,omitempty"`
}

// Tally sums requests to models.
type Tally struct {
	Requests int64 `json:"requests"`
	// Input includes Cached.
	Input  int64 `json:"input"`
	Cached int64 `json:"cached"`
	Output int64 `json:"output"`
	// Cost is what providers charge, as far as that is known, and Charged what people paid in credits.
	Cost    Money `json:"cost"`
	Charged Money `json:"charged"`
	// Estimated counts the requests whose tokens Parley had to estimate, and Unpriced those whose cost is unknown.
	Estimated int64 `json:"estimated"`
	Unpriced  int64 `json:"unpriced"`
}

// Plus returns the sum of two tallies.
func (t Tally) Plus(o Tally) Tally {
	return Tally{
		t.Requests + o.Requests, t.Input + o.Input, t.Cached + o.Cached, t.Output + o.Output,
		t.Cost + o.Cost, t.Charged + o.Charged, t.Estimated + o.Estimated, t.Unpriced + o.Unpriced,
	}
}

// UsageRow is a day, a model, an agent or a person. Name is empty for the agents that the reader may not see,
// and for the model of a coding agent that names none.
type UsageRow struct {
	Name string `json:"name"`
	// Agent is the id of an agent of that name.
	Agent string `json:"agent,omitempty"`
	Tally
}

// UsageReport has each day of its period in order, and its other rows with the costliest first.
type UsageReport struct {
	From   string     `json:"from"`
	To     string     `json:"to"`
	Total  Tally      `json:"total"`
	Days   []UsageRow `json:"days"`
	Models []UsageRow `json:"models"`
	Agents []UsageRow `json:"agents"`
	People []UsageRow `json:"people"`
}

// Grouping is a way to divide usage.
type Grouping string

// The groupings.
const (
	ByDay    Grouping = "day"
	ByModel  Grouping = "model"
	ByAgent  Grouping = "agent"
	ByPerson Grouping = "person"
)

// Rows returns those of a grouping, and whether there is such a one.
func (r UsageReport) Rows(by Grouping) ([]UsageRow, bool) {
	rows, known := map[Grouping][]UsageRow{ByDay: r.Days, ByModel: r.Models, ByAgent: r.Agents, ByPerson: r.People}[by]
	return rows, known
}

// UsageExport asks for the rows of one grouping, or with none for a row for each day, person, agent and model.
type UsageExport struct {
	UsageQuery
	By Grouping `json:"by,omitempty"`
}

// UsageFile is a CSV file.
type UsageFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
