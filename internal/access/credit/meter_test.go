package credit

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/access/people"
	"parley/internal/agent"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

var house = Reader{Account: access.House}

func opened(t *testing.T) *Meter {
	data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "parley.db"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, data.Close()) })
	accounts, err := people.Open(t.Context(), data)
	require.NoError(t, err)
	return New(Options{Store: data, People: accounts, Events: new(event.Hub)})
}

// request asks for a million tokens of output.
func request(t *testing.T, m *Meter, owner string, server provider.Provider, model provider.Model) error {
	tab := m.Tab(owner, agent.Agent{ID: "a", Name: "A"}, server, model)
	err := tab.Admit(t.Context())
	if err == nil {
		tab.Count(provider.Count{Output: 1_000_000})
	}
	return err
}

func TestBudgetIsForACalendarMonthAndSparesModelsThatRunHere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := opened(t)
		time.Sleep(10 * 24 * time.Hour)
		paid, unpriced := provider.Model{Ref: "p/m", Price: &provider.Price{Output: 2}}, provider.Model{Ref: "p/u", Local: true}
		require.NoError(t, m.SetBudget(t.Context(), "17"))
		require.NoError(t, request(t, m, access.House, provider.Provider{}, paid))
		require.NoError(t, request(t, m, access.House, provider.Provider{}, unpriced))
		assert.True(t, fault.Is(request(t, m, access.House, provider.Provider{}, paid), fault.BudgetSpent))
		assert.NoError(t, request(t, m, access.House, provider.Provider{Preset: provider.PresetOllama}, unpriced))

		report, err := m.Report(t.Context(), house, protocol.UsageQuery{})
		require.NoError(t, err)
		assert.Equal(t, protocol.Tally{Requests: 3, Output: 3_000_000, Cost: 2 * protocol.Dollar, Unpriced: 1}, report.Total)
		time.Sleep(25 * 24 * time.Hour)
		assert.NoError(t, request(t, m, access.House, provider.Provider{}, paid))
	})
}

func TestSetPriceChangesWhatIsChargedButNotWhatItCost(t *testing.T) {
	m := opened(t)
	mei, err := m.People.Add(t.Context(), "mei", false)
	require.NoError(t, err)
	_, err = m.Grant(t.Context(), access.House, protocol.CreditGrant{Account: "mei", Credits: "1000"})
	require.NoError(t, err)
	model := provider.Model{Ref: "p/m", Price: &provider.Price{Output: 2}}
	require.NoError(t, request(t, m, mei.ID, provider.Provider{}, model))
	require.NoError(t, m.SetPrice(t.Context(), protocol.PriceChange{Model: "p/m", Input: "0", Output: "5"}))
	require.NoError(t, request(t, m, mei.ID, provider.Provider{}, model))
	report, err := m.Report(t.Context(), house, protocol.UsageQuery{})
	require.NoError(t, err)
	assert.Equal(t, protocol.Tally{Requests: 2, Output: 2_000_000, Cost: 4 * protocol.Dollar, Charged: 7 * protocol.Dollar}, report.Total)
}

func TestKeyOfADisabledAccountIsNotSpent(t *testing.T) {
	m := opened(t)
	mei, err := m.People.Add(t.Context(), "mei", false)
	require.NoError(t, err)
	tab := m.Tab(access.House, agent.Agent{Keys: map[string]string{"p": mei.ID + "/mine"}}, provider.Provider{ID: "p"}, provider.Model{})
	require.NoError(t, tab.Admit(t.Context()))
	_, err = m.People.Change(t.Context(), mei.ID, func(a *access.Account) { a.Disabled = true })
	require.NoError(t, err)
	assert.True(t, fault.Is(tab.Admit(t.Context()), fault.KeyNeeded))
}

func TestLedgerPagesHoldEachEntryOnce(t *testing.T) {
	m := opened(t)
	mei, err := m.People.Add(t.Context(), "mei", false)
	require.NoError(t, err)
	for range ledgerPage + 1 {
		m.record(store.Metered{Use: store.Use{Owner: mei.ID, Tally: protocol.Tally{Charged: 1}}})
	}
	first, err := m.Ledger(t.Context(), house, protocol.LedgerRead{Account: "mei"})
	require.NoError(t, err)
	rest, err := m.Ledger(t.Context(), house, protocol.LedgerRead{Account: "mei", Before: first.Entries[ledgerPage-1].ID})
	require.NoError(t, err)
	assert.Equal(t, []bool{true, false}, []bool{first.More, rest.More})
	for i, entry := range append(first.Entries, rest.Entries...) {
		assert.EqualValues(t, i-ledgerPage-1, entry.Balance)
	}
}

// Santiago skips a midnight in this period, Havana has one twice, and Kathmandu is 45 minutes off the hour.
func TestSumsAgreeWithTheRequestsInAnyTimeZone(t *testing.T) {
	m, random := opened(t), rand.New(rand.NewPCG(8, 2))
	var requests []store.Metered
	for _, around := range []string{"2024-09-07", "2024-11-02"} {
		start, _ := time.Parse(time.DateOnly, around)
		for at := start; at.Before(start.Add(60 * time.Hour)); at = at.Add(time.Duration(random.Int64N(int64(time.Hour)))) {
			requests = append(requests, store.Metered{At: timeline.Time(at.UnixMilli()), Use: store.Use{
				Owner: access.House, Model: fmt.Sprint(random.IntN(3)), Tally: protocol.Tally{Requests: 1, Input: random.Int64N(99), Cost: protocol.Money(random.Int64N(99))},
			}})
			m.record(requests[len(requests)-1])
		}
	}
	for _, name := range []string{"UTC", "Asia/Kathmandu", "America/Santiago", "America/Havana", "Pacific/Kiritimati"} {
		zone, _ := time.LoadLocation(name)
		for _, days := range [][2]string{{"2024-09-08", "2024-11-03"}, {"2024-09-08", "2024-09-08"}} {
			want, got := map[string]protocol.Tally{}, map[string]protocol.Tally{}
			for _, r := range requests {
				if day := time.UnixMilli(int64(r.At)).In(zone).Format(time.DateOnly); day >= days[0] && day <= days[1] {
					want[day], want[r.Model] = want[day].Plus(r.Tally), want[r.Model].Plus(r.Tally)
				}
			}
			report, err := m.Report(t.Context(), house, protocol.UsageQuery{From: days[0], To: days[1], Zone: name})
			require.NoError(t, err)
			for _, row := range append(report.Days, report.Models...) {
				if row.Requests > 0 {
					got[row.Name] = row.Tally
				}
			}
			require.Equal(t, want, got, name)
		}
	}
}

func TestBadPeriodsAreRefused(t *testing.T) {
	for _, query := range []protocol.UsageQuery{
		{From: "yesterday"}, {To: "2024-02-30"}, {From: "2024-02-02", To: "2024-02-01"}, {From: "0001-01-01"}, {Days: -1}, {Days: 1 << 60},
	} {
		_, err := periodOf(query, time.Now())
		assert.True(t, fault.Is(err, fault.BadPeriod), query)
	}
	_, err := periodOf(protocol.UsageQuery{Zone: "Mars/Olympus"}, time.Now())
	assert.ErrorContains(t, err, "Mars/Olympus")
}

func FuzzNoCellIsAFormula(f *testing.F) {
	for _, name := range []string{"=1+1", " \t+1", "-1", "@SUM(A1)", "＝1", "\u200b=1", `a;=1`, `a,"=1`, "a\r\n=1", `"翻譯", 助理`} {
		f.Add(name)
	}
	formula := regexp.MustCompile(`(?m)(^|[,;\t])[ "\x{200b}]*[-=+@＝]`)
	f.Fuzz(func(t *testing.T, name string) {
		file := newSheet(protocol.ByAgent)
		file.add(protocol.Tally{}, name)
		text := file.finish("", "").Text
		require.NotRegexp(t, formula, text)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		require.NoError(t, err)
		require.Equal(t, inert(name), rows[1][0])
	})
}
