package credit

import (
	"context"
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"parley/internal/fault"
	"parley/internal/protocol"
)

// Export writes usage as CSV.
func (m *Meter) Export(ctx context.Context, reader Reader, asked protocol.UsageExport) (protocol.UsageFile, error) {
	if asked.By == "" {
		return m.exportAll(ctx, reader, asked.UsageQuery)
	} else if _, known := (protocol.UsageReport{}).Rows(asked.By); !known {
		return protocol.UsageFile{}, fault.BadRequest("usage is divided by day, model, agent or person")
	}
	report, err := m.Report(ctx, reader, asked.UsageQuery)
	rows, _ := report.Rows(asked.By)
	file := newSheet(asked.By)
	for _, row := range rows {
		file.add(row.Tally, row.Name)
	}
	return file.finish(report.From, report.To), err
}

func (m *Meter) exportAll(ctx context.Context, reader Reader, query protocol.UsageQuery) (protocol.UsageFile, error) {
	q, err := m.inquire(ctx, reader, query)
	if err != nil {
		return protocol.UsageFile{}, err
	}
	file := newSheet(protocol.ByDay, protocol.ByPerson, protocol.ByAgent, protocol.ByModel)
	for day := range q.days() {
		uses, err := m.Store.Uses(ctx, q.owner, q.period[day], q.period[day+1])
		if err != nil {
			return protocol.UsageFile{}, err
		}
		sums := map[[3]string]protocol.Tally{}
		for _, use := range uses {
			names := [3]string{m.People.Get(use.Owner).Name, q.agents[use.Agent], use.Model}
			sums[names] = sums[names].Plus(use.Tally)
		}
		for _, names := range slices.SortedFunc(maps.Keys(sums), func(a, b [3]string) int { return slices.Compare(a[:], b[:]) }) {
			file.add(sums[names], q.name(day), names[0], names[1], names[2])
		}
	}
	return file.finish(q.name(0), q.name(q.days()-1)), nil
}

// sheet is CSV as RFC 4180 has it. Its writes go to memory, and cannot fail.
type sheet struct {
	text   strings.Builder
	writer *csv.Writer
}

func newSheet(groupings ...protocol.Grouping) *sheet {
	s := new(sheet)
	s.text.WriteString("\uFEFF") // without which Excel does not read UTF-8
	s.writer = csv.NewWriter(&s.text)
	s.writer.UseCRLF = true
	var header []string
	for _, by := range groupings {
		header = append(header, string(by))
	}
	_ = s.writer.Write(append(header, "requests", "input_tokens", "cached_tokens", "output_tokens", "cost_usd", "credits", "estimated_requests", "unpriced_requests"))
	return s
}

func (s *sheet) add(t protocol.Tally, names ...string) {
	for i, name := range names {
		names[i] = inert(name)
	}
	n := func(count int64) string { return strconv.FormatInt(count, 10) }
	_ = s.writer.Write(append(names, n(t.Requests), n(t.Input), n(t.Cached), n(t.Output), t.Cost.In(protocol.Dollar), t.Charged.In(protocol.Credit), n(t.Estimated), n(t.Unpriced)))
}

func (s *sheet) finish(from, to string) protocol.UsageFile {
	s.writer.Flush()
	return protocol.UsageFile{Name: fmt.Sprintf("parley-usage-%s-%s.csv", from, to), Text: s.text.String()}
}

// inert puts an apostrophe before each sign that could begin a formula: at the start, and
// after a comma or semicolon, at which a spreadsheet may split a cell whatever its quotes.
func inert(name string) string {
	var cell strings.Builder
	atStart := true
	for _, r := range name {
		if unicode.IsControl(r) {
			r = ' '
		}
		if atStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			cell.WriteByte('\'')
		}
		cell.WriteRune(r)
		atStart = r == ';' || r == ',' || atStart && (r == '"' || unicode.IsSpace(r) || !unicode.IsGraphic(r))
	}
	return cell.String()
}
